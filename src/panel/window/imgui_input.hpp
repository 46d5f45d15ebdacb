#pragma once

#include <deque>

#include "display/gl_window.hpp"

namespace pvj {

/// Feeds a window's events to the current ImGui context.
class ImGuiInput {
public:
    void add(const WindowEvent& event);
    bool hasMore() const { return !queued_.empty(); }
    /// Before each ImGui frame.
    void feed();

private:
    void apply(const WindowEvent& event);
    void applyKey(const KeyEvent& event);

    std::deque<WindowEvent> queued_;
    bool isCtrlDown_ = false;
    bool isShiftDown_ = false;
};

}  // namespace pvj
