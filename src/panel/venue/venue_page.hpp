#pragma once

#include "panel/panel_frame.hpp"
#include "panel/venue/lights_editor.hpp"
#include "panel/venue/output_shapes.hpp"
#include "panel/venue/venue_choice.hpp"

namespace pvj {

/// The sound-check: the outputs, and for the chosen one its shapes and settings. Or the lights and the desk.
class VenuePage {
public:
    void draw(const PanelFrame& frame);
    /// Whether the arrow keys nudge something, and so must not play.
    bool takesArrows() const { return ImGui::GetFrameCount() == drawnAt_; }

private:
    void drawOutputList(const PanelFrame& frame, Venue& venue);
    void drawOutputs(const PanelFrame& frame);

    std::size_t chosen_ = 0;
    VenueChoice choice_;
    OutputShapes shapes_;
    LightsEditor lights_;
    bool showsLights_ = false;
    int drawnAt_ = -1;
};

}  // namespace pvj
