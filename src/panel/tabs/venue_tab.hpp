#pragma once

#include "panel/panel_frame.hpp"

namespace pvj {

/// The monitor, the corner pin, and a row for each key of the venue's table that has a label.
class VenueTab {
public:
    void draw(const PanelFrame& frame);
    /// Whether the arrow keys nudge a corner, and so must not play.
    bool takesArrows() const { return ImGui::GetFrameCount() == drawnAt_; }

private:
    void drawCorners(const PanelFrame& frame, Projection& projection);

    std::size_t corner_ = 0;  ///< The one that the arrow keys move.
    int drawnAt_ = -1;
};

}  // namespace pvj
