#pragma once

#include "base/math.hpp"
#include "panel/window/imgui_versions.hpp"

namespace pvj {

/// How far the arrow keys nudge in this frame, as shares of that size: a pixel, or with Shift ten.
inline Point nudgeByArrows(Size size) {
    const ImGuiIO& io = ImGui::GetIO();
    const auto pixelsFor = [&io](ImGuiKey key) {
        if (io.WantTextInput || !ui::isKeyPressed(key)) return 0.0;
        return io.KeyShift ? 10.0 : 1.0;
    };
    return {(pixelsFor(ImGuiKey_RightArrow) - pixelsFor(ImGuiKey_LeftArrow)) / size.width,
            (pixelsFor(ImGuiKey_DownArrow) - pixelsFor(ImGuiKey_UpArrow)) / size.height};
}

}  // namespace pvj
