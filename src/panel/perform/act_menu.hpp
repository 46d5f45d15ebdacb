#pragma once

#include "panel/panel_frame.hpp"

namespace pvj {

/// All that can be changed about one of the set's acts. Inside an open popup.
void drawActMenu(const PanelFrame& frame, const std::vector<ActDescription>& acts, std::size_t index);

}  // namespace pvj
