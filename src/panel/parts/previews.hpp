#pragma once

#include "panel/panel_frame.hpp"

namespace pvj {

/// Red for what the audience sees, and green for the cue, as on a vision mixer.
inline ImU32 colorOf(Side side) {
    return side == Side::Cue ? ui::kGood : ui::kAlarm;
}

/// One look's picture under its title, in a box of that width. A click makes it the look that is edited.
void drawLookPreview(const PanelFrame& frame, Side side, float width);
/// The two buttons that choose the look that is edited.
void drawSideSwitch(const PanelFrame& frame);
/// The fader with `go` beside it, on one line.
void drawFaderAndGo(const PanelFrame& frame, float height);

}  // namespace pvj
