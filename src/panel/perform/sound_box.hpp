#pragma once

#include "panel/panel_frame.hpp"

namespace pvj {

/// What the show hears, where its beat comes from, and what the autopilot makes of that.
void drawSoundBox(const PanelFrame& frame);
/// It is the same whatever the box has to say.
float heightOfSoundBox();

}  // namespace pvj
