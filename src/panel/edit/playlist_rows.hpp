#pragma once

#include "panel/panel_frame.hpp"

namespace pvj {

/// A playlist's hold, fade, order and transition. With a layer, its own hold and fade count where it has them.
void drawPlaylistTiming(const PanelFrame& frame, const PlaylistDescription& playlist, std::optional<std::size_t> layer);
/// What a layer's playlist holds, with its timing.
void drawPicturesOfLayer(const PanelFrame& frame, std::size_t layer);
/// The bar with a clip's in and out points and its playhead, and the time that is left.
void drawPlayhead(const PanelFrame& frame, std::size_t layer);

}  // namespace pvj
