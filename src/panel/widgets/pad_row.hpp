#pragma once

#include "base/math.hpp"
#include "panel/widgets/style.hpp"

namespace pvj {

/// Pads side by side that share a width, for one frame. They are as high as the rest of the window. More than fit are
/// scrolled sideways, by the wheel or by a thin bar under them.
class PadRow {
public:
    /// Starts a child window, which `finish` ends. `padWidths` are the least and the most for one pad, in pixels.
    PadRow(const char* id, std::size_t count, float width, Range padWidths);
    void finish() const { ImGui::EndChild(); }

    /// Scrolls to that pad whenever it is another than in the frame before. A pad that is added is shown in any case.
    void follow(std::size_t index) const;
    ImVec2 cornerOf(std::size_t index) const { return {origin_.x + pitch_ * static_cast<float>(index), origin_.y}; }
    ImVec2 padSize() const { return padSize_; }

private:
    void bringIntoView(std::size_t index) const;

    ImVec2 origin_, padSize_;
    float pitch_ = 0;  ///< From one pad to the next.
};

}  // namespace pvj
