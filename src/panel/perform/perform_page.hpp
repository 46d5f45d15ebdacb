#pragma once

#include "panel/perform/clip_grid.hpp"
#include "panel/perform/rack_row.hpp"
#include "panel/perform/scene_grid.hpp"

namespace pvj {

/// The page from which a night is played. It only shares out the room; each part has a file of its own.
///
///     live       | acts
///                | palettes
///     mix        | scenes  | sound
///     cue        |         | layers
///     macros     | clips   | titles
///                | rack
///
/// Only the left column changes when the cue comes on. Every pad stays where the hand has learned to find it.
class PerformPage {
public:
    void draw(const PanelFrame& frame);
    /// Whenever the page is not drawn. It lets go of a held effect, and of the clips that were kept ready.
    void rest(EngineClient& engine);

private:
    void drawGrids(const PanelFrame& frame);
    void drawRightColumn(const PanelFrame& frame);

    SceneGrid scenes_;
    ClipGrid clips_;
    RackRow rack_;
};

}  // namespace pvj
