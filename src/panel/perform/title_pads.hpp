#pragma once

#include "panel/panel_frame.hpp"

namespace pvj {

/// The line-up: a pad for each title, a field for a name that is typed on the spot, and the logo's switch. They are the
/// show's, whichever deck is being edited.
void drawTitlePads(const PanelFrame& frame);

}  // namespace pvj
