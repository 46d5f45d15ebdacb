#include "live/output/scale_governor.hpp"

#include <algorithm>
#include <cmath>

namespace pvj {
namespace {

// Loads.
constexpr double kComfortable = 0.7;
constexpr double kBusy = 0.85;
constexpr double kFull = 0.96;

constexpr double kFallPerSecond = 0.5;
constexpr double kRisePerSecond = 0.1;
constexpr double kTryPerSecond = 0.04;

}  // namespace

void ScaleGovernor::measure(double load, double scale) {
    constexpr double kSmoothing = 0.15;
    // One slow frame, as when a shader is first used, is no trend.
    const double atFullScale = std::min(load / (scale * scale), fullLoad_ * 2 + 1);
    fullLoad_ += (atFullScale - fullLoad_) * kSmoothing;
}

double ScaleGovernor::scaleFor(double load) const {
    return std::clamp(std::sqrt(load / std::max(fullLoad_, 1e-3)), kLowest, 1.0);
}

// The GPU's timer alone cannot be trusted. Intel's driver counts a wait for vsync as work, and its kernel slows an idle
// GPU down until that is 85% busy. So the scale falls only while frames are being missed and the timer blames the GPU.
// It rises when the timer shows room, and after a calm spell it is tried higher whatever the timer says.
void ScaleGovernor::advance(double seconds, bool isLate) {
    constexpr double kTrendSeconds = 2;
    constexpr double kFallSeconds = 0.3;
    sinceLate_ += seconds;
    if (isLate) {
        isMissing_ = sinceLate_ < kTrendSeconds;
        sinceLate_ = 0;
    }
    seconds = std::min(seconds, 0.1);
    const bool isFalling = isMissing_ && sinceLate_ < kFallSeconds;
    if (isFalling) {
        fall(seconds);
    } else {
        rise(seconds);
    }
    moveFinishes(seconds, isFalling);
}

// They come back when the scale has risen so far that it can pay for them by falling again. They cost about as much as
// the rest of a frame. Both ways they fade, so nothing pops.
void ScaleGovernor::moveFinishes(double seconds, bool isFalling) {
    constexpr double kScaleWithRoom = 0.8;
    constexpr double kFadeSeconds = 1;
    if (isFalling && scale_ <= kLowest && load() > kBusy) dropsFinishes_ = true;
    if (scale_ >= kScaleWithRoom) dropsFinishes_ = false;
    finishes_ = std::clamp(finishes_ + (dropsFinishes_ ? -seconds : seconds) / kFadeSeconds, 0.0, 1.0);
}

void ScaleGovernor::fall(double seconds) {
    constexpr double kLongestPatience = 120;
    if (scale_ <= scaleFor(kBusy)) return;
    // A try that cost frames is repeated later each time.
    if (isTrying_) patience_ = std::min(patience_ * 2, kLongestPatience);
    isTrying_ = false;
    scale_ = std::max(scale_ - kFallPerSecond * seconds, scaleFor(kBusy));
}

void ScaleGovernor::rise(double seconds) {
    if (scale_ < scaleFor(kComfortable)) scale_ = std::min(scale_ + kRisePerSecond * seconds, scaleFor(kComfortable));
    if (scale_ == 1 || sinceLate_ < patience_) return;
    if (!isTrying_) loadBeforeTry_ = load();
    isTrying_ = true;
    // A load that has grown with the scale is real work, so the try stops short of costing frames.
    constexpr double kGrowth = 0.05;
    const bool isReallyFull = load() > kFull && load() > loadBeforeTry_ + kGrowth;
    if (!isReallyFull) scale_ = std::min(scale_ + kTryPerSecond * seconds, 1.0);
}

}  // namespace pvj
