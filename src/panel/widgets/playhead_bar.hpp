#pragma once

#include "panel/panel_frame.hpp"

namespace pvj {

/// The whole length of a layer's clip, with the part that plays and the playhead. Dragging either end of that part sets
/// the in or out point, and anywhere else seeks.
void drawPlayheadBar(const PanelFrame& frame, std::size_t layer, float width);

}  // namespace pvj
