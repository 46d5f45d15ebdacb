#include "live/output/frame_pacer.hpp"

#include <algorithm>
#include <cmath>

namespace pvj {

// The wall shows each frame for a whole number of refreshes, but the loop does not start its frames as evenly: a driver
// may make it wait in the swap, at the next draw, or not at all while a buffer is free. So the show moves by one
// frame's time, and the difference from the clock is carried. When that amounts to a refresh, one was missed, and the
// show makes it up in a single step. What is left trims each step a little, which keeps the show on the clock when the
// monitor's true rate is not quite the stated one.
double FramePacer::startFrame(double now, Cadence cadence) {
    constexpr double kTrimShare = 0.05;
    constexpr double kLargestTrim = 0.02;  // Of a frame's time.
    cadence_ = cadence;
    if (frames_++ == 0) {
        startedAt_ = deadline_ = countedFrom_ = now;
        return 0;
    }
    const double frame = cadence.frameSeconds();
    behind_ += now - startedAt_ - frame;
    startedAt_ = now;

    const double madeUp = missedRefreshes(now) / cadence.refreshRate;
    const double trim = std::clamp((behind_ - madeUp) * kTrimShare, -kLargestTrim * frame, kLargestTrim * frame);
    behind_ -= madeUp + trim;
    isLate_ = madeUp > 0;
    count(now);
    return frame + madeUp + trim;
}

// The driver's spare buffer hides one slow frame from the wall, and the next frame then starts early. So the first
// sign of a missed refresh is believed only if it is still there a frame later.
int FramePacer::missedRefreshes(double now) {
    constexpr double kJitter = 0.65;  // Of a refresh period.
    constexpr double kRecentSeconds = 1;
    const double missed = std::clamp(std::floor(behind_ * cadence_.refreshRate + 1 - kJitter), 0.0, 1e9);
    const bool isSure = wasBehind_ || missed > cadence_.refreshesPerFrame || now - lateAt_ < kRecentSeconds;
    wasBehind_ = missed > 0 && !isSure;
    return isSure ? static_cast<int>(missed) : 0;
}

void FramePacer::count(double now) {
    constexpr double kCountSeconds = 0.5;
    if (isLate_) {
        ++late_;
        lateAt_ = now;
    }
    ++counted_;
    if (now - countedFrom_ < kCountSeconds) return;
    fps_ = static_cast<double>(counted_) / (now - countedFrom_);
    countedFrom_ = now;
    counted_ = 0;
}

double FramePacer::restAfter(double now) {
    // A little faster than the monitor, so that where there is vsync it alone sets the pace.
    constexpr double kMargin = 0.995;
    const double frame = cadence_.frameSeconds();
    deadline_ = std::max(deadline_ + frame * kMargin, now - frame / 2);
    return std::max(deadline_ - now, 0.0);
}

}  // namespace pvj
