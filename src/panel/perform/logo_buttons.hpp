#pragma once

#include "panel/panel_frame.hpp"

namespace pvj {

/// At the right end of the line: the logo's switch, and a button that says at which edge it stands.
void drawLogoButtons(const PanelFrame& frame);

}  // namespace pvj
