#pragma once

#include "panel/panel_frame.hpp"

namespace pvj {

/// The scenes as thumbnails. A click recalls one in the look that is being edited, and its menu has all else.
void drawSceneGrid(const PanelFrame& frame);

}  // namespace pvj
