#pragma once

#include <vector>

namespace pvj {

/// A stretch of the audio input, as it was heard.
struct SoundBlock {
    std::vector<float> samples;  ///< Left and right in turn.
    int rate = 48000;
    double endTime = 0;  ///< When its last sample arrived, on the clock of `steadySeconds`.

    int frames() const { return static_cast<int>(samples.size() / 2); }
};

}  // namespace pvj
