#pragma once

#include <memory>

#include "display/gl_window.hpp"
#include "panel/desk.hpp"

namespace pvj {

/// The control panel's window. It never waits for vsync, and draws nothing while it is closed or minimised.
class Panel {
public:
    /// Leaves its own GL context current, as `draw` and the destructor do.
    Panel(Desktop& desktop, Desk& desk, Log& log);
    ~Panel();

    /// Every frame. Returns the Ctrl shortcuts and function keys that are the program's to handle.
    std::vector<WindowEvent> takeInput(double now);
    /// It runs at about 30 frames a second, and less where that would cost the output.
    bool isDue(double now);
    void draw(double now);
    void reopen();
    /// Processor time of the last draw, without the swap.
    double lastCost() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// Keys that belong to the program in every window, and cannot be bound.
inline bool isShortcut(const WindowEvent& event) {
    return event.type == WindowEvent::Type::Key && event.key.action == KeyEvent::Action::Press &&
           (event.withCtrl || event.key.name == "f12");
}

}  // namespace pvj
