#pragma once

#include "panel/panel_frame.hpp"

namespace pvj {

/// A mark for each input that is open, and for each way in which the show reaches other programs or machines. What
/// is drawn next goes on in the same line.
void drawOpenConnections(const ShowView& show);

}  // namespace pvj
