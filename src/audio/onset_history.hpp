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
    /// Low and middle frequencies, where loudness counts in full. Kicks and snares stand out, and they mark the beat.
    OnsetCurve accents;
    double stepSeconds = 0;
    double newestTime = 0;  ///< When the sound of the last values was heard, in seconds since the first sample.
};

}  // namespace pvj
