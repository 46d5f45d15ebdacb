#pragma once

#include "panel/panel_frame.hpp"
#include "panel/venue/crop_editor.hpp"
#include "panel/venue/venue_choice.hpp"
#include "panel/venue/warp_editor.hpp"

namespace pvj {

/// The sound-check: the outputs, and for the chosen one its crop, corners, mesh and settings.
class VenuePage {
public:
    void draw(const PanelFrame& frame);
    /// Whether the arrow keys nudge something, and so must not play.
    bool takesArrows() const { return ImGui::GetFrameCount() == drawnAt_; }

private:
    enum class Tool { Crop, Corners, Mesh };

    void drawOutputList(const PanelFrame& frame, Venue& venue);
    void drawTools(VenueOutput& output);
    void drawEditor(const PanelFrame& frame, Venue& venue);

    std::size_t chosen_ = 0;
    Tool tool_ = Tool::Corners;
    VenueChoice choice_;
    CropEditor cropEditor_;
    WarpEditor warpEditor_;
    int drawnAt_ = -1;
};

}  // namespace pvj
