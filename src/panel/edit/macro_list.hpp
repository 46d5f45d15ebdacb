#pragma once

#include "panel/panel_frame.hpp"

namespace pvj {

/// The eight macros, each with its targets and their ranges.
void drawMacroList(const PanelFrame& frame);

}  // namespace pvj
