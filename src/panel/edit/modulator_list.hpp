#pragma once

#include "panel/panel_frame.hpp"

namespace pvj {

/// The modulators that play, each with what it moves.
void drawModulatorList(const PanelFrame& frame);

}  // namespace pvj
