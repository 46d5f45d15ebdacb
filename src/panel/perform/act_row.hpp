#pragma once

#include "panel/panel_frame.hpp"

namespace pvj {

/// The acts of the night, side by side. A press starts one in the deck that is being edited.
void drawActRow(const PanelFrame& frame);
float heightOfActRow();

}  // namespace pvj
