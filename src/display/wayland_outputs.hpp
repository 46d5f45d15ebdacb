#pragma once

#include "display/monitors.hpp"

namespace pvj {

/// Asks the Wayland desktop for what Xwayland drops: the sockets' names, the real rates and the real pixels. Empty
/// where there is no such desktop.
std::vector<WaylandOutput> readWaylandOutputs();

}  // namespace pvj
