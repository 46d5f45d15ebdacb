#include "live/output/frame_pacer.hpp"

#include <algorithm>
#include <cmath>

namespace pvj {

double FramePacer::startFrame(double now, double refreshRate) {
    constexpr double kLate = 1.5;
    constexpr double kCountSeconds = 0.5;
    period_ = 1 / refreshRate;
    if (frames_++ == 0) startedAt_ = deadline_ = countedFrom_ = now;
    const double seconds = now - startedAt_;
    startedAt_ = now;
    if (seconds > kLate * period_) ++late_;
    if (seconds > 0) ++counted_;
    if (now - countedFrom_ >= kCountSeconds) {
        fps_ = static_cast<double>(counted_) / (now - countedFrom_);
        countedFrom_ = now;
        counted_ = 0;
    }
    return seconds;
}

double FramePacer::restAfter(double now) {
    // A little faster than the monitor, so that where there is vsync it alone sets the pace.
    constexpr double kMargin = 0.995;
    deadline_ = std::max(deadline_ + period_ * kMargin, now - period_ / 2);
    return std::max(deadline_ - now, 0.0);
}

void ScaleGovernor::observe(double load, double scale, double seconds) {
    constexpr double kTooBusy = 0.85, kComfortable = 0.7;
    constexpr double kFallPerSecond = 0.5, kRisePerSecond = 0.1;
    constexpr double kSmoothing = 0.15;
    // One slow frame, as when a shader is first used, is no trend.
    const double atFullScale = std::min(load / (scale * scale), fullLoad_ * 2 + 1);
    fullLoad_ += (atFullScale - fullLoad_) * kSmoothing;
    const auto scaleFor = [this](double share) {
        return std::clamp(std::sqrt(share / std::max(fullLoad_, 1e-3)), kLowest, 1.0);
    };
    seconds = std::min(seconds, 0.1);
    if (scale_ > scaleFor(kTooBusy)) scale_ = std::max(scale_ - kFallPerSecond * seconds, scaleFor(kTooBusy));
    if (scale_ < scaleFor(kComfortable)) scale_ = std::min(scale_ + kRisePerSecond * seconds, scaleFor(kComfortable));
}

}  // namespace pvj
