#pragma once

#include "panel/panel_frame.hpp"

namespace pvj {

/// Every binding that is in force, by where it is kept.
void drawBindingList(const PanelFrame& frame);

}  // namespace pvj
