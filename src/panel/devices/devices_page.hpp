#pragma once

#include "panel/panel_frame.hpp"

namespace pvj {

/// Controllers, the network, sound, the bindings, and what the picture is sent to.
void drawDevicesPage(const PanelFrame& frame, const std::vector<std::string>& warnings);

}  // namespace pvj
