#pragma once

#include "panel/parts/side_column.hpp"

namespace pvj {

// One file a tab. The Venue tab remembers a corner, so it is a class of its own. Perform has a folder.
void drawLayerTab(const PanelFrame& frame);
void drawPicturesTab(const PanelFrame& frame);
void drawEffectsTab(const PanelFrame& frame);
void drawMasterTab(const PanelFrame& frame);
void drawMotionTab(const PanelFrame& frame);
void drawMacrosTab(const PanelFrame& frame);
void drawBindingsTab(const PanelFrame& frame);
void drawDevicesTab(const PanelFrame& frame, const std::vector<std::string>& warnings);

inline constexpr const char* kNoLayerText = "This set has no layers yet. Choose \"Add a layer\", on the left.";

}  // namespace pvj
