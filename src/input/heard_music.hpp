#pragma once

#include <optional>

#include "base/time.hpp"

namespace pvj {

/// /autopilot/hears, takes and saved state have these by number.
enum class MusicPassage { NoInput, Silence, Calm, Beat, Drop };

/// What is going on in the music that the audio input hears.
struct HeardMusic {
    MusicPassage passage = MusicPassage::NoInput;
    double tension = 0;       ///< Rises from 0 to 1 through a riser or a roll, and is 0 outside one.
    bool isFull = true;       ///< Whether the music is near its recent peak, as in a chorus.
    double beatSureness = 0;  ///< From 0 to 1. It is 0 while there is no beat.
    double barSureness = 0;
    /// Goes up by one when the beat is found, or has nothing to do with the one before, as after a DJ's cut.
    int track = 0;
    /// The sum of the beats by which the count has been moved within this track, on second thoughts about it.
    double corrections = 0;

    bool isBuilding() const { return tension > 0; }
    bool isQuiet() const { return passage == MusicPassage::Silence || passage == MusicPassage::Calm; }
    /// Whether a drop has just hit, given the passage of the frame before.
    bool dropsAfter(MusicPassage before) const {
        return passage == MusicPassage::Drop && before != MusicPassage::Drop && before != MusicPassage::NoInput;
    }
    bool operator==(const HeardMusic&) const = default;
};

/// The beat of that music.
struct HeardBeat {
    double bpm = 0;
    /// A running count. A bar starts at every multiple of 4, and a phrase of eight bars at every multiple of 32. It
    /// jumps, always forwards, only when the `track` or the `corrections` of HeardMusic change.
    double beat = 0;

    HeardBeat after(double seconds) const { return {.bpm = bpm, .beat = beat + seconds * bpm / 60}; }
    bool operator==(const HeardBeat&) const = default;
};

/// Both, of one moment.
struct Heard {
    HeardMusic music{};
    std::optional<HeardBeat> beat{};

    Heard after(double seconds) const {
        return {.music = music, .beat = beat ? std::optional(beat->after(seconds)) : std::nullopt};
    }
    std::optional<BeatReading> reading() const {
        return beat ? std::optional(BeatReading{.bpm = beat->bpm, .beat = beat->beat}) : std::nullopt;
    }
    bool operator==(const Heard&) const = default;
};

}  // namespace pvj
