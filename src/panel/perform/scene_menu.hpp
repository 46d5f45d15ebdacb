#pragma once

#include "panel/panel_frame.hpp"

namespace pvj {

/// All that can be changed about one of the set's scenes. Inside an open popup.
void drawSceneMenu(const PanelFrame& frame, std::size_t index);

}  // namespace pvj
