#pragma once

#include <array>

namespace pvj {

/// What was heard since the last frame, after automatic gain.
struct AudioLevels {
    std::array<double, 4> bands{};  ///< Level, bass, mid and high, each 0 to 1.
    bool onset = false;
    bool operator==(const AudioLevels&) const = default;
};

}  // namespace pvj
