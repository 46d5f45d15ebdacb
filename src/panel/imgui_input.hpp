#pragma once

#include <deque>

#include "display/gl_window.hpp"

namespace pvj {

/// Feeds a window's events to the current ImGui context. All that depends on the input model of ImGui 1.86 is here.
class ImGuiInput {
public:
    ImGuiInput();

    void add(const WindowEvent& event) { queued_.push_back(event); }
    bool hasMore() const { return !queued_.empty(); }
    /// Before each ImGui frame.
    void feed();

private:
    int keyCode(std::string_view name) const;
    void apply(const WindowEvent& event) const;

    std::vector<std::string> keys_;
    std::deque<WindowEvent> queued_;
};

}  // namespace pvj
