#pragma once

#include "panel/panel_frame.hpp"

namespace pvj {

/// Red for what the audience sees, and green for the cue, as on a vision mixer.
inline ImU32 colorOf(Side side) {
    return side == Side::Cue ? ui::kGood : ui::kAlarm;
}

/// The name of its file, or its words.
std::string fileTitle(const SourceSpec& source);

/// Turns the panel to that deck. For the cue, it switches that on.
void editSide(const PanelFrame& frame, Side side);
/// One deck's picture under its title, in that room. A click makes it the deck that is edited.
void drawLookPreview(const PanelFrame& frame, Side side, ImVec2 room);
float heightOfPreviewTitle();
/// The two buttons that choose the look that is edited.
void drawSideSwitch(const PanelFrame& frame);
/// The fader with `go` beside it, on one line.
void drawFaderAndGo(const PanelFrame& frame, float height);

}  // namespace pvj
