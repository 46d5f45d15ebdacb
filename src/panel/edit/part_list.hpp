#pragma once

#include "panel/panel_frame.hpp"

namespace pvj {

/// What the inspector shows. A layer is the selected one.
enum class Subject { Layer, WholePicture, Macros, Motion, Scene, Tempo };

/// All that can be selected on the Edit page: the look's layers, and what belongs to it as a whole.
void drawPartList(const PanelFrame& frame, Subject& subject);

/// Renaming, moving, copying and removing. Inside an open popup.
void drawLayerMenu(const PanelFrame& frame, std::size_t index);

}  // namespace pvj
