#pragma once

#include "panel/panel_frame.hpp"

namespace pvj {

/// The Perform page's left column: the live picture, the mix, the cue and the macros. A cue that is off is one line.
void drawDeckColumn(const PanelFrame& frame);

}  // namespace pvj
