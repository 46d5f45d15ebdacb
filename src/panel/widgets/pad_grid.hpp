#pragma once

#include "panel/widgets/pad.hpp"

namespace pvj {

/// A scrolling grid of pads that fills the rest of the window, for one frame. The pads' size follows from the room and
/// never from their number, so a pad stays where it is. Only those in view are drawn, since there may be thousands.
class PadGrid {
public:
    struct Limits {
        int fewestRows = 3;
        float narrowestEms = 5.7F;  ///< Room for a name of about twelve letters.
    };

    /// Starts a child window, which `finish` ends. Each `id` has its own place of scrolling.
    PadGrid(const std::string& id, std::size_t count, Limits limits);
    void finish() const { ImGui::EndChild(); }

    /// The pads in view, whole or in part, are those from `first` up to, but not including, `end`.
    std::size_t first() const { return first_; }
    std::size_t end() const { return end_; }
    std::size_t columns() const { return columns_; }
    Pad pad(std::size_t index) const;
    /// Scrolls by as few rows as show that pad whole, from the next frame on.
    void bringIntoView(std::size_t index) const;

private:
    float topOf(std::size_t index) const;

    ImVec2 origin_;  ///< The screen position of the first pad, which may be scrolled out of view.
    ImVec2 pitch_;   ///< From one pad to the next.
    std::size_t columns_ = 1, first_ = 0, end_ = 0;
};

}  // namespace pvj
