#pragma once

#include <array>
#include <vector>

namespace pvj {

/// How sharply the sound grew louder, a value a step, oldest first.
using OnsetCurve = std::vector<float>;

/// The onsets of the last few seconds. All curves have the same length.
struct OnsetHistory {
    /// Low, middle and high frequencies. Loudness counts for little, so that quiet hats show beside a loud kick.
    std::array<OnsetCurve, 3> ranges;
    OnsetCurve accents;  ///< Below 4 kHz, where loudness counts in full. Kicks stand out, and hats hardly show.
    OnsetCurve snares;   ///< The same from 2 to 8 kHz, where a snare or a clap is louder than bass and chords.
    double stepSeconds = 0;
    double newestTime = 0;  ///< When the sound of the last values was heard, in seconds since the first sample.
};

}  // namespace pvj
