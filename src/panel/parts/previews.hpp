#pragma once

#include "panel/panel_frame.hpp"

namespace pvj {

/// Red for what the audience sees, and green for the cue, as on a vision mixer.
inline ImU32 colorOf(Side side) {
    return side == Side::Cue ? ui::kGood : ui::kAlarm;
}

/// Turns the panel to that deck. For the cue, it switches that on.
void editSide(const PanelFrame& frame, Side side);
/// One deck's picture under its title, in that room. A click makes it the deck that is edited.
/// Returns where the picture is. The last item is then the button over it.
ScreenBox drawLookPreview(const PanelFrame& frame, Side side, ImVec2 room);
/// For the live preview just drawn: the pointer over it moves the camera, as it does over the output.
void moveCameraByPointer(const PanelFrame& frame, const ScreenBox& picture);
float heightOfPreviewTitle();
/// The two buttons that choose the look that is edited.
void drawSideSwitch(const PanelFrame& frame);
/// The cue's switch, the fader and `go`, on one line.
void drawMixRow(const PanelFrame& frame, float height);

}  // namespace pvj
