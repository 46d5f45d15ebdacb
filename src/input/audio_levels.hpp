#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "input/heard_music.hpp"

namespace pvj {

/// The last moment of sound, as shaders get it. It has 8 bits a value, since a take holds one for every frame.
struct Sound {
    static constexpr std::size_t kLength = 512;
    std::array<std::int8_t, kLength> wave{};  ///< About 10 ms, against the recent peak.
    /// In even steps up to half the sample rate. Each is the square root of its magnitude against the recent peak.
    std::array<std::uint8_t, kLength> spectrum{};
    bool operator==(const Sound&) const = default;
};

/// What was heard since the last frame, after automatic gain.
struct AudioLevels {
    std::array<double, 4> bands{};  ///< Level, bass, mid and high, each 0 to 1.
    bool onset = false;
    Sound sound{};
    HeardMusic music{};
    bool operator==(const AudioLevels&) const = default;
};

}  // namespace pvj
