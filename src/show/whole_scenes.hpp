#pragma once

#include "show/look.hpp"

namespace pvj {

// A whole scene is a complete look. Whatever has been added to the set since it was stored is switched off by it.

/// Makes the look the scene at `index`. Empty scenes fill any gap before it, so that the button that stored a look is
/// the one that recalls it.
void storeWholeScene(const Look& look, std::size_t index, std::vector<SceneDescription>& scenes);

/// The scene's values, after those that switch off the layers, effects and modulators that it does not name, and
/// after those with which its named look starts.
std::vector<Setting> wholeSettings(const SceneDescription& scene, const Look& look,
                                   const std::vector<Setting>& ofNamedLook = {});

/// Whether recalling that whole scene would change nothing but pictures.
bool looksLike(const Look& look, const SceneDescription& scene);

/// The `item` at which the layer's playlist now has the picture that the scene remembers, if it has.
std::optional<Value> itemShowing(const SceneDescription& scene, const Look& look, std::size_t layer);

}  // namespace pvj
