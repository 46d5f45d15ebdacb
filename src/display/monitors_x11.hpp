#pragma once

#include "display/monitors.hpp"

// Xlib's Display, without Xlib's macros. NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
struct _XDisplay;

namespace pvj {

/// The monitors of an X server, the primary first. Main thread only.
class X11Monitors {
public:
    explicit X11Monitors(_XDisplay* display);

    /// Asks the server again.
    void refresh();
    const std::vector<Monitor>& list() const { return described_; }
    bool isXwayland() const { return isXwayland_; }

private:
    _XDisplay* display_;
    bool isXwayland_ = false;
    std::vector<Monitor> reported_;   ///< By X alone.
    std::vector<Monitor> described_;  ///< With the Wayland desktop's facts, where it agrees with X.
    bool isDescribed_ = false;
};

}  // namespace pvj
