#pragma once

#include <functional>

#include "show/look.hpp"

namespace pvj {

/// One recall of one scene.
struct SceneRecall {
    const SceneDescription& scene;
    /// Values and pictures are there at once, since the look is unseen or comes in as a whole. Overlays still morph.
    bool cuts = false;
    Duration fade{};
    bool keepsParts = false;  ///< The layers and modulators of its named look keep their values.
    double progress = 0;      ///< Of the fade. Below 0 for one that starts within the coming frame.
};

/// Makes the look that of the scene. `send` carries out one command.
void recallScene(const SceneRecall& recall, Look& look, const std::function<void(const Command&)>& send);

}  // namespace pvj
