#pragma once

#include "panel/panel_frame.hpp"

namespace pvj {

float heightOfPaletteRow();
/// Every palette as a swatch that one press puts on the wall, and a button that makes new ones.
void drawPaletteRow(const PanelFrame& frame);

}  // namespace pvj
