#pragma once

#include "panel/panel_frame.hpp"

namespace pvj {

/// Blackout, level, tempo, files and recording: what must be at hand on every tab. Returns where Blackout is.
ScreenBox drawTopBar(const PanelFrame& frame);
/// Draws that button once more, over the shade that a dialog puts on the panel.
void drawBlackoutOverDialogs(const ShowView& show, const ScreenBox& box);
/// The set's name and the last message. A save that keeps failing stays there in place of any message.
void drawStatusLine(const PanelFrame& frame, const Log::Line& lastMessage);

}  // namespace pvj
