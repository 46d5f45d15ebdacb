#pragma once

#include "panel/panel_frame.hpp"

namespace pvj {

/// For an autopilot that listens: what it is doing, and the one button that helps next. Nothing for any other.
void drawAutopilotRow(const PanelFrame& frame);

}  // namespace pvj
