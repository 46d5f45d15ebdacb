#pragma once

#include "panel/panel_frame.hpp"
#include "panel/widgets/pad_grid.hpp"

namespace pvj {

/// The scenes as pads. A click recalls one in the deck that is being edited. When a deck goes to another scene, the
/// grid brings that one into view.
class SceneGrid {
public:
    void draw(const PanelFrame& frame);

private:
    void follow(const ShowView& show, const PadGrid& grid);

    std::string followedLive_, followedCue_;  ///< The scenes that the grid last scrolled to.
};

}  // namespace pvj
