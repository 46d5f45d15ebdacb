#pragma once

#include "panel/panel_frame.hpp"

namespace pvj {

/// One picture of a layer's playlist. A click shows it. Its menu learns a pad for it, moves it or takes it out, and it
/// can be dragged to another place. `item` counts from 0 within the round that the layer is in.
void drawPictureCell(const PanelFrame& frame, std::size_t layer, std::int64_t item, ImVec2 size);

}  // namespace pvj
