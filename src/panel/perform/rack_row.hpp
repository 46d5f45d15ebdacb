#pragma once

#include "panel/panel_frame.hpp"
#include "panel/widgets/pad.hpp"

namespace pvj {

/// The rack's effects side by side, in the order in which they work on the mix. Each has a button that holds it, a
/// latch, and the amount that those two bring in. They are the show's, whichever deck is being edited.
class RackRow {
public:
    static float height();
    void draw(const PanelFrame& frame);
    /// Releases the effect that the mouse holds, if there is one.
    void letGo(EngineClient& engine);

private:
    void drawEffects(const PanelFrame& frame, float width);
    void drawEffect(const PanelFrame& frame, std::size_t index, ImVec2 corner, ImVec2 size);
    void drawHoldButton(const PanelFrame& frame, const ShaderUse& effect, const Pad& pad);

    std::string held_;          ///< The address of the `hold` that the mouse has down. Empty for none.
    bool isStillHeld_ = false;  ///< Its button has said so in this frame.
};

}  // namespace pvj
