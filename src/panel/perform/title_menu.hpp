#pragma once

#include "panel/panel_frame.hpp"

namespace pvj {

/// All that can be changed about one of the live set's titles, under its preview. Inside an open popup. `show` is the
/// parameter that shows the title, if the edited deck has it.
void drawTitleMenu(const PanelFrame& frame, std::size_t index, std::optional<Target> show);

/// Makes that file the title, in place of its words.
void putPictureInTitle(EngineClient& engine, TitleDescription title, const Path& file);

}  // namespace pvj
