#pragma once

#include "panel/panel_frame.hpp"

namespace pvj {

/// The folders that a playlist follows, and its pictures in their listed order. It fills the rest of the window.
void drawPlaylistContents(const PanelFrame& frame, const PlaylistDescription& playlist, const std::string& shownName);
/// Each missing file or folder of the set, with a button to find it. Nothing if none is missing.
void drawMissingFiles(const PanelFrame& frame);

}  // namespace pvj
