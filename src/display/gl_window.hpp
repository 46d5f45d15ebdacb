#pragma once

#include <set>

#include "display/desktop.hpp"
#include "display/gl_binding.hpp"
#include "input/events.hpp"

namespace sf {
class Window;
}

namespace pvj {

/// What happened in a window since the last frame, in order.
struct WindowEvent {
    enum class Type { Key, Text, PointerMoved, PointerLeft, Button, Wheel, Close };
    Type type = Type::Close;
    KeyEvent key{};
    bool withCtrl = false, withShift = false;
    double x = 0, y = 0;  ///< Pixels from the top left; for the wheel, y is its turn.
    unsigned code = 0;    ///< The character, or the button: left, right, middle.
    bool down = false;
};

/// An SFML window with an OpenGL 3.3 core context. All of them share textures and programs.
class GlWindow {
public:
    /// Leaves its context current.
    GlWindow(Desktop& desktop, const std::string& title, ScreenRect rect, Desktop::Style style);
    ~GlWindow();
    GlWindow(const GlWindow&) = delete;
    GlWindow& operator=(const GlWindow&) = delete;

    /// Keys that are down when the focus goes are released.
    std::vector<WindowEvent> events(double now);
    /// The thread that draws calls these two and `present`. All else is for the main thread.
    void makeCurrent();
    void releaseContext();
    void setVsync(bool on);
    void setCursorVisible(bool visible);
    void present();
    /// For a thread that draws into several windows.
    const GlBinding& binding() const { return binding_; }
    Size size() const;
    Desktop::WindowId id() const { return id_; }

private:
    Desktop& desktop_;
    Desktop::WindowId id_;
    std::unique_ptr<sf::Window> window_;
    GlBinding binding_;
    std::vector<std::string> keyNames_;
    std::set<std::string> keysDown_;
};

/// As UTF-8. Main thread only.
std::string clipboardText();
void setClipboardText(const std::string& text);

}  // namespace pvj
