#pragma once

#include "panel/panel_frame.hpp"

namespace pvj {

/// The previews and the list of layers, which are in view beside every editing tab.
void drawSideColumn(const PanelFrame& frame);
/// With its menu of presets.
void drawAddLayerButton(const PanelFrame& frame);

}  // namespace pvj
