#pragma once

#include "panel/panel_frame.hpp"

namespace pvj {

/// The name, colour, acts and timing of one of the set's scenes.
void drawSceneSettings(const PanelFrame& frame, std::size_t index);
/// Those, and all that can be done with the scene. Inside an open popup.
void drawSceneMenu(const PanelFrame& frame, std::size_t index);

}  // namespace pvj
