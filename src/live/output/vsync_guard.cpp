#include "live/output/vsync_guard.hpp"

#include <algorithm>

namespace pvj {

int VsyncGuard::refreshesToWait(double now, Cadence cadence, bool isFullscreen) const {
    return isFullscreen && now >= pausedUntil_ ? cadence.refreshesPerFrame : 0;
}

// The first swaps of a try are quick even under a cover, since the driver has spare buffers. So vsync counts as
// working only once it has lasted for a while.
void VsyncGuard::noteWait(double from, double to) {
    constexpr double kTooLongSeconds = 0.25;
    constexpr double kWorkingSeconds = 2;
    constexpr double kLongestPauseSeconds = 160;
    if (to - from < kTooLongSeconds) {
        if (from - pausedUntil_ > kWorkingSeconds) nextPauseSeconds_ = kFirstPauseSeconds;
        return;
    }
    pausedUntil_ = to + nextPauseSeconds_;
    nextPauseSeconds_ = std::min(2 * nextPauseSeconds_, kLongestPauseSeconds);
}

}  // namespace pvj
