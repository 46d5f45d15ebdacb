#pragma once

#include "panel/panel_frame.hpp"

namespace pvj {

// The sliders of the look that is being edited. Each of the two fills the rest of its window.

/// In as few columns as show them all.
void drawMacroFaders(const PanelFrame& frame);
float leastHeightOfMacros();
/// Each layer's opacity, and its switch.
void drawLayerFaders(const PanelFrame& frame);

}  // namespace pvj
