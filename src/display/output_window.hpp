#pragma once

#include "base/log.hpp"
#include "display/gl_window.hpp"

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
    bool visible() const { return shown_; }

private:
    ScreenRect wantedRect() const;
    bool isFullscreen() const { return placement_.mode == MonitorChoice::Mode::Fullscreen; }
    void hide(double now);
    void announce();

    Desktop& desktop_;
    Log& log_;
    MonitorChoice choice_;
    MonitorChoice::Placement placement_;
    Size windowSize_;
    GlWindow window_;
    bool shown_ = true;
    double changedAt_ = 0, checkedAt_ = 0;
    int corrections_ = 0;
};

}  // namespace pvj
