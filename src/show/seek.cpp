#include "show/seek.hpp"

#include <algorithm>
#include <cmath>

namespace pvj {
namespace {

constexpr double kLongestNight = 12 * 3600;

std::vector<double> strideAndThenPlay(double seconds, double playedSeconds) {
    constexpr double kFrame = 1.0 / 64;  // A power of two adds up without rounding.
    const double frames = std::floor(std::clamp(seconds, 0.0, playedSeconds) / kFrame);
    std::vector<double> steps{0, seconds - frames * kFrame};
    steps.resize(2 + static_cast<std::size_t>(frames), kFrame);
    return steps;
}

/// Each step is rounded as a clip's is, so a change on the beat falls into the same frame.
std::vector<double> framesOfClip(double seconds, double framesASecond) {
    std::vector<double> steps{0};
    double reached = 0;
    for (std::int64_t frame = 1; reached < seconds; ++frame) {
        const double time = std::min(static_cast<double>(frame) / framesASecond, seconds);
        steps.push_back(time - reached);
        reached = time;
    }
    return steps;
}

}  // namespace

std::vector<double> stepsToReach(double seconds) {
    return strideAndThenPlay(seconds, 60);
}

std::vector<double> stepsToReach(double seconds, const Show& show, double framesASecond) {
    if (show.number("/autopilot/on") != 0 && Range{0, kLongestNight}.contains(seconds))
        return framesOfClip(seconds, framesASecond);
    if (std::ranges::any_of(show.set()->scenes, &SceneDescription::followsOn))
        return strideAndThenPlay(seconds, kLongestNight);
    return stepsToReach(seconds);
}

}  // namespace pvj
