#pragma once

#include <array>

namespace pvj {

/// What modulators follow of the audio.
struct FollowedAudio {
    /// The readings level, bass, mid, high, calm, build, drop and sure under /audio, each from 0 to 1.
    std::array<double, 8> levels{};
    bool onset = false;
};

}  // namespace pvj
