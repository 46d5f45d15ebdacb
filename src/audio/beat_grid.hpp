#pragma once

#include <cmath>

namespace pvj {

/// Evenly spaced beats. Times are in seconds since the first sample.
struct BeatGrid {
    double bpm = 0;
    double time = 0;
    double beat = 0;  ///< The count at `time`.

    double beatAt(double when) const { return beat + (when - time) * bpm / 60; }
};

/// Whether they differ by no more than a share of the first.
inline bool temposAgree(double bpm, double otherBpm, double share) {
    return std::abs(bpm - otherBpm) <= share * bpm;
}

}  // namespace pvj
