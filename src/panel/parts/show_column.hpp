#pragma once

#include <functional>
#include "panel/panel_frame.hpp"
#include "panel/perform/scene_grid.hpp"

namespace pvj {

/// The previews, the mix and the scenes, which stay within reach beside the editing pages.
class ShowColumn {
public:
    /// It gets the picture of the deck that is being edited, whose button is then the last item.
    using OnPicture = std::function<void(const ScreenBox&)>;

    /// What is drawn next stands beside it.
    void draw(const PanelFrame& frame, float width, const OnPicture& onPicture = {});

private:
    SceneGrid scenes_;
};

}  // namespace pvj
