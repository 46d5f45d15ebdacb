#pragma once

namespace pvj {

/// The beat of the music that the audio input hears.
struct HeardBeat {
    double bpm = 0;
    /// A running count, at the end of the last sample heard. Whole numbers fall on beats. It never runs backwards or
    /// jumps, and says nothing about where a bar starts.
    double beat = 0;
    bool operator==(const HeardBeat&) const = default;
};

}  // namespace pvj
