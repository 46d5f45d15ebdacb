#pragma once

#include "panel/panel_frame.hpp"

namespace pvj {

/// The rows of all parameters that have each of the words in their name, their group or their help, idle ones too.
/// Of the layers, only the selected one is searched.
void drawSearchResults(const PanelFrame& frame, const std::string& search);

}  // namespace pvj
