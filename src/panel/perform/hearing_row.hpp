#pragma once

#include "panel/panel_frame.hpp"

namespace pvj {

/// The beat in its bar, the bar in its phrase, how sure those are, and whether the music is calm, builds or drops.
void drawHearingRow(const PanelFrame& frame);
float heightOfHearingRow();

}  // namespace pvj
