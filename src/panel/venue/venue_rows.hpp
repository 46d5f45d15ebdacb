#pragma once

#include "panel/panel_frame.hpp"

// The Venue tab has a row for each key of the venue's table that has a label.
namespace pvj {

/// Name, monitor and the keys of one output.
void drawOutputRows(const PanelFrame& frame, Venue& venue, std::size_t output);
/// The keys that hold for all outputs, in two columns.
void drawRoomRows(const PanelFrame& frame, Venue& venue);

}  // namespace pvj
