#pragma once

#include <functional>

#include "show/look/running_parts.hpp"

namespace pvj {

/// What a ready-made look resets as it comes on, besides the master and the camera.
struct LookStart {
    bool resetsParts = false;   ///< Its layers and modulators.
    bool resetsMacros = false;  ///< Otherwise they stay where they are, so that a controller's faders still agree.
};
/// The values with which the ready-made look among these parts starts.
std::vector<Setting> startOfLook(const RunningParts& parts, LookStart start);

/// One recall of one scene.
struct SceneRecall {
    const SceneDescription& scene;
    std::vector<Setting> settings;  ///< The scene's values, after those that its look and its macros set.
    /// Values and pictures are there at once, since the look is unseen or comes in as a whole. Overlays still morph.
    bool cuts = false;
    Duration fade{};
    double progress = 0;  ///< Of the fade. Below 0 for one that starts within the coming frame.
};

/// Gives some parts their share of the scene. `send` carries out one command on them.
void recallScene(const SceneRecall& recall, RunningParts& parts, const std::function<void(const Command&)>& send);

}  // namespace pvj
