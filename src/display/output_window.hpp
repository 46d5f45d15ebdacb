#pragma once

#include "base/log.hpp"
#include "display/gl_window.hpp"
#include "display/monitor_choice.hpp"

namespace pvj {

/// A window that the audience sees. It follows its monitor, and hides while that is unplugged.
class OutputWindow {
public:
    struct Setup {
        std::string name{};  ///< Of its output. Empty for a venue's only one.
        Size windowSize;     ///< For when it is not fullscreen.
        int number = 0;      ///< From 0. Windows stand one under another, and only the first takes the keyboard.
    };

    /// Leaves its GL context current.
    OutputWindow(Desktop& desktop, Setup setup, MonitorChoice::Placement placement, Log& log);

    /// After each of the desktop's polls.
    void follow(const MonitorChoice::Placement& next, double now);
    void rename(const std::string& name);
    /// Hides it until the next `follow`.
    void retire();

    GlWindow& window() { return window_; }
    const GlWindow& window() const { return window_; }
    const MonitorChoice::Placement& placement() const { return placement_; }
    /// Xwayland lets a window that cannot be seen swap only once a second, so nothing must be drawn to it.
    bool visible() const { return isShown_ && !isPutAway_; }
    /// It is fullscreen, or was until it hid.
    bool hasMonitorsSize() const { return hasMonitorsSize_; }
    /// Whether it has been seen to cover its monitor since it was last shown.
    bool hasLanded() const { return hasLanded_; }

private:
    ScreenRect wantedRect() const;
    bool isFullscreen() const { return placement_.mode == MonitorChoice::Mode::Fullscreen; }
    /// "output", and its name if it has one.
    std::string label() const { return setup_.name.empty() ? "output" : "output " + setup_.name; }
    Desktop::Style style(bool takesKeyboard) const;
    void hide(double until);
    void show(double now);
    void checkPlace(double now);
    void announce();

    Desktop& desktop_;
    Log& log_;
    Setup setup_;
    MonitorChoice::Placement placement_;
    GlWindow window_;
    bool isShown_ = true;
    bool hasMonitorsSize_ = false;
    bool isAnnounced_ = true;
    bool isPutAway_ = false;
    bool hasLanded_ = false;
    bool hadKeyboard_ = false;
    bool waitsForSway_ = true;  ///< To have the window, so that it can be told where that belongs.
    double showAt_ = 0, checkAt_ = 0;
    int corrections_ = 0;
};

}  // namespace pvj
