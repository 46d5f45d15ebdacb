#pragma once

#include "panel/panel_frame.hpp"

namespace pvj {

/// The pads and keys that launch this source by its name, into the look or full screen.
std::vector<BoundControl> controlsOfClip(const ShowView& show, const SourceSpec& source);
/// Offers the item just drawn for mapping, as the pad that sends the source to that address. `place` counts from 0.
void offerClipToMap(const PanelFrame& frame, GlobalKey address, const SourceSpec& source, std::size_t place);
/// The part of a menu that learns and removes those.
void drawClipLearning(const PanelFrame& frame, const SourceSpec& source);
/// The menu of one of a playlist's sources: what a clip has for itself, and its pads. Inside an open popup.
void drawClipMenu(const PanelFrame& frame, const PlaylistDescription& playlist, std::size_t index);

}  // namespace pvj
