#pragma once

#include "panel/panel_frame.hpp"

namespace pvj {

/// The preview and the list of layers, which are in view beside every tab.
void drawSideColumn(const PanelFrame& frame);

/// Draws the preview to fit `room`, and returns its size.
ImVec2 drawPreviewImage(const PanelFrame& frame, ImVec2 corner, ImVec2 room);

}  // namespace pvj
