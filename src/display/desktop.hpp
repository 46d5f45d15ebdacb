#pragma once

#include <memory>

#include "base/files.hpp"
#include "display/monitors.hpp"

namespace pvj {

/// A connection to the window system, for what SFML cannot do. Main thread only.
class Desktop {
public:
    using WindowId = unsigned long;

    struct Style {
        bool fullscreen = false;
        bool staysInView = false;  ///< Above everything, on every workspace.
        bool takesKeyboard = true;
        bool bypassesManager = false;  ///< It then stays where it is put and on top, and gets no keyboard.
    };

    /// Throws Failure when there is no display, where SFML would abort.
    Desktop();
    ~Desktop();
    Desktop(const Desktop&) = delete;
    Desktop& operator=(const Desktop&) = delete;

    /// Throws Failure with the cause if no window could have OpenGL 3.3, where SFML would crash. It loads the driver.
    void requireOpenGl() const;

    /// Takes in what has happened. Call it often.
    void poll(double now);
    /// The primary first. There may be none.
    const std::vector<Monitor>& monitors() const;
    /// Such as "Xwayland 22.1.9, under Mutter".
    std::string description() const;
    /// 1 at 96 dots an inch, as the desktop's settings have it.
    double textScale() const;

    /// Not shown yet. SFML's own windows can hang in their constructor when they start off screen.
    WindowId createWindow(const std::string& title, ScreenRect rect, Style style);
    void setTitle(WindowId window, const std::string& title);
    /// After SFML has taken the window over.
    void reclaim(WindowId window);
    void destroyWindow(WindowId window);
    void show(WindowId window, ScreenRect rect, Style style);
    /// Brings it to the front, with the keyboard.
    void activate(WindowId window);
    void hide(WindowId window);
    /// Minimised, or on another workspace.
    bool isPutAway(WindowId window) const;
    bool hasKeyboard(WindowId window) const;
    /// Nothing while it cannot be seen.
    std::optional<ScreenRect> placeOf(WindowId window) const;
    bool takeCloseRequest(WindowId window);
    /// From now on a file manager may drop files and folders on it.
    void acceptDrops(WindowId window);
    std::vector<Path> takeDrops(WindowId window);

    /// Shows each monitor's number on it for three seconds.
    void identifyMonitors();

    /// Keeps the screensaver and power saving off until this connection closes.
    void stayAwake();

private:
    struct Connection;
    std::unique_ptr<Connection> x_;
};

}  // namespace pvj
