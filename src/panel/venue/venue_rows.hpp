#pragma once

#include "panel/panel_frame.hpp"

// The Venue tab has a row for each key of the venue's table that has a label.
namespace pvj {

/// The widget that follows fills the rest of the line.
void rowLabel(const char* words);
/// Name, monitor and the keys of one output, and of that one of its slices.
void drawOutputRows(const PanelFrame& frame, Venue& venue, std::size_t output, std::size_t slice);
/// The keys that hold for all outputs, in two columns.
void drawRoomRows(const PanelFrame& frame, Venue& venue);

}  // namespace pvj
