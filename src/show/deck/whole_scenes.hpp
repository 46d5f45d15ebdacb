#pragma once

#include "show/look/running_parts.hpp"

namespace pvj {

// A whole scene is a complete picture. Whatever has been added to the set since it was stored is switched off by it.

/// Makes what a look shows the scene at `index`. Empty scenes fill any gap before it, so that the button that stored a
/// scene is the one that recalls it.
void storeWholeScene(const RunningParts& look, std::size_t index, std::vector<SceneDescription>& scenes);

/// The values that show the layers that the scene names, and switch off the layers, effects and modulators that it does
/// not. Overlays stay. If the scene names no layer that is there, the layers stay too, so that the wall is never black.
std::vector<Setting> switchesOfWholeScene(const SceneDescription& scene, const RunningParts& parts);

/// Whether recalling that whole scene would change nothing but pictures.
bool looksLike(const RunningParts& look, const SceneDescription& scene);

/// The `item` at which the layer's playlist now has the picture that the scene remembers, if it has.
std::optional<Value> itemShowing(const SceneDescription& scene, const RunningParts& parts, std::size_t layer);

/// The scene that brings on a ready-made look and does nothing else.
SceneDescription sceneOfLook(const std::string& name);
/// What the scene's values give for /master/look.
std::optional<std::string> lookNamedIn(const SceneDescription& scene);
/// The ready-made look that plays after the scene, or empty for none. It is the one that the scene names, or else the
/// one whose layers it sets. With neither, a whole scene has none, and any other leaves `playing` on.
std::string lookOfScene(const SceneDescription& scene, const Set& set, const std::string& playing);

/// The variation that plays after the scene. A whole scene that names none is in variation 0, as it was when it was
/// stored. Nothing for a look's own scene, or any other that leaves the variation alone.
std::optional<std::int64_t> variationOfScene(const SceneDescription& scene);

}  // namespace pvj
