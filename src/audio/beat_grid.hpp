#pragma once

namespace pvj {

/// Evenly spaced beats. Times are in seconds since the first sample.
struct BeatGrid {
    double bpm = 0;
    double time = 0;
    double beat = 0;  ///< The count at `time`.

    double beatAt(double when) const { return beat + (when - time) * bpm / 60; }
};

}  // namespace pvj
