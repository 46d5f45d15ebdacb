#pragma once

#include "panel/panel_frame.hpp"

namespace pvj {

/// The pads and keys that launch this source by its name, into the look or full screen.
std::vector<BoundControl> controlsOfClip(const ShowView& show, const SourceSpec& source);
/// The part of a menu that learns and removes those.
void drawClipLearning(const PanelFrame& frame, const SourceSpec& source);
/// The menu of one of a playlist's sources: what a clip has for itself, and its pads. Inside an open popup.
void drawClipMenu(const PanelFrame& frame, const PlaylistDescription& playlist, std::size_t index);

}  // namespace pvj
