#pragma once

#include "panel/panel_frame.hpp"

namespace pvj {

/// The settings of one light. `state` may be null. What was typed and will not do is explained in `problem`.
void drawLightRows(const PanelFrame& frame, std::vector<StageLight>& lights, std::size_t index, const LightState* state,
                   std::string& problem);
void drawDeskRows(const PanelFrame& frame, Venue& venue);

}  // namespace pvj
