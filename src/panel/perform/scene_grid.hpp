#pragma once

#include "panel/panel_frame.hpp"
#include "panel/perform/store_scene_button.hpp"
#include "panel/widgets/pad_grid.hpp"

namespace pvj {

/// The scenes as pads. A click recalls one in the deck that is being edited. When a deck goes to another scene, the
/// grid brings that one into view.
class SceneGrid {
public:
    void draw(const PanelFrame& frame);

private:
    void drawButtons(const PanelFrame& frame);
    /// The places of the scenes that have a pad.
    std::vector<std::size_t> scenesInView(const ShowView& show) const;
    void follow(const ShowView& show, const std::vector<std::size_t>& inView, const PadGrid& grid);

    StoreSceneButton store_;
    bool showsOnlyAct_ = false;
    std::string justStored_;
    double storedAt_ = 0;  ///< In ImGui's time.

    std::string followedLive_, followedCue_;  ///< The scenes that the grid last scrolled to.
    ImGuiID layout_ = 0;
};

}  // namespace pvj
