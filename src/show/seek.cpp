#include "show/seek.hpp"

#include <algorithm>
#include <cmath>

namespace pvj {

std::vector<double> stepsToReach(double seconds, bool scenesFollowOn) {
    const double playedSeconds = scenesFollowOn ? 12 * 3600 : 60;
    constexpr double kFrame = 1.0 / 64;  // A power of two adds up without rounding.
    const double frames = std::floor(std::clamp(seconds, 0.0, playedSeconds) / kFrame);
    std::vector<double> steps{0, seconds - frames * kFrame};
    steps.resize(2 + static_cast<std::size_t>(frames), kFrame);
    return steps;
}

}  // namespace pvj
