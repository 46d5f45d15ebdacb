#pragma once

#include "live/output/frame_pacer.hpp"

namespace pvj {

/// Decides whether an output's swap waits for vsync.
///
/// A Wayland desktop takes one frame a second from a window that is covered, and so does Xorg from a monitor that
/// sleeps. Neither says so. A swap that waits for vsync would then hold the whole show to that rate. Other windows
/// cover a plain window all the time, so that never waits. A fullscreen one waits until a wait takes far too long.
/// It tries again later, and since a try costs a covered show one long frame, it tries less and less often. Without
/// vsync, the FramePacer keeps the rate.
class VsyncGuard {
public:
    /// The swap interval for the frame at `now`. With 0 the swap does not wait.
    int refreshesToWait(double now, Cadence cadence, bool isFullscreen) const;
    /// After each swap that waited for vsync.
    void noteWait(double from, double to);

private:
    static constexpr double kFirstPauseSeconds = 5;

    double pausedUntil_ = 0;
    double nextPauseSeconds_ = kFirstPauseSeconds;
};

}  // namespace pvj
