#pragma once

#include "panel/panel_frame.hpp"

namespace pvj {

/// The few controls of a layer that matter most, and under them all others in groups that are folded away.
void drawLayerInspector(const PanelFrame& frame, std::size_t layer);

}  // namespace pvj
