#pragma once

#include "panel/panel_frame.hpp"

namespace pvj {

void drawActNameField(const PanelFrame& frame, const ActDescription& act, float width);
/// The act's title, and what the autopilot may play in it.
void drawActSettings(const PanelFrame& frame, const ActDescription& act);
/// All that can be changed about one of the set's acts. Inside an open popup.
void drawActMenu(const PanelFrame& frame, const std::vector<ActDescription>& acts, std::size_t index);

/// A title that shows the act's name, and has that name.
void addTitleOfAct(const PanelFrame& frame, const ActDescription& act);

}  // namespace pvj
