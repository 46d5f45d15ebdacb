#pragma once

#include "base/log.hpp"
#include "display/gl_window.hpp"
#include "display/monitor_choice.hpp"

namespace pvj {

/// The window that the audience sees. It follows its monitor, and hides while that is unplugged.
class OutputWindow {
public:
    /// `windowSize` is for when it is not fullscreen.
    OutputWindow(Desktop& desktop, MonitorChoice choice, Size windowSize, const std::string& title, Log& log);

    /// After each of the desktop's polls.
    void follow(double now);
    void choose(MonitorChoice choice) { choice_ = std::move(choice); }

    GlWindow& window() { return window_; }
    const GlWindow& window() const { return window_; }
    const MonitorChoice::Placement& placement() const { return placement_; }
    /// Xwayland lets a window that cannot be seen swap only once a second, so nothing must be drawn to it.
    bool visible() const { return isShown_ && !isPutAway_; }
    /// Whether it has been seen to cover its monitor since it was last shown.
    bool hasLanded() const { return hasLanded_; }

private:
    ScreenRect wantedRect() const;
    bool isFullscreen() const { return placement_.mode == MonitorChoice::Mode::Fullscreen; }
    void hide(double until);
    void show(double now);
    void checkPlace(double now);
    void announce();

    Desktop& desktop_;
    Log& log_;
    MonitorChoice choice_;
    MonitorChoice::Placement placement_;
    Size windowSize_;
    GlWindow window_;
    bool isShown_ = true;
    bool isAnnounced_ = true;
    bool isPutAway_ = false;
    bool hasLanded_ = false;
    bool hadKeyboard_ = false;
    bool waitsForSway_ = true;  ///< To have the window, so that it can be told where that belongs.
    double showAt_ = 0, checkAt_ = 0;
    int corrections_ = 0;
};

}  // namespace pvj
