#pragma once

#include "panel/panel_frame.hpp"

namespace pvj {

/// Blackout, level, tempo, files and recording: what must be at hand on every tab.
void drawTopBar(const PanelFrame& frame);
/// The set's name and the last message. A save that keeps failing stays there in place of any message.
void drawStatusLine(const PanelFrame& frame, const Log::Line& lastMessage);

}  // namespace pvj
