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

/// `stereo` has left and right in turn.
inline std::vector<float> mixedToMono(const std::vector<float>& stereo) {
    std::vector<float> mono(stereo.size() / 2);
    for (std::size_t frame = 0; frame < mono.size(); ++frame)
        mono[frame] = (stereo[2 * frame] + stereo[2 * frame + 1]) / 2;
    return mono;
}

}  // namespace pvj
