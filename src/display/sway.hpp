#pragma once

#include <string>

namespace pvj {

/// sway opens every window on the monitor that has the focus, wherever it asks to be. This tells sway to put that X
/// window fullscreen on the monitor at `connector`, on all its workspaces, and to keep the screen awake. It does not
/// wait for the result. It returns false on any other desktop.
bool askSwayToPlace(unsigned long window, const std::string& connector);

}  // namespace pvj
