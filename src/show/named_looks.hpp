#pragma once

#include "show/description.hpp"

namespace pvj {

// A set may hold many ready-made looks, of which one at most is on: the one that /master/look names. The layers and
// modulators of the others rest. They draw nothing, load nothing and have no slot. What belongs to no named look is
// always awake. In these functions an empty name means no named look.

/// Whether a part of the look `owner` rests.
bool isResting(const std::string& owner, const ParameterStore& store);
/// The named look of the layer or modulator that has this parameter.
const std::string& lookThatOwns(ParamId id, const ShowStructure& structure, const ParameterStore& store);

/// The named look whose macro of that index is in force.
std::string ownerOfMacro(const ShowStructure& structure, const ParameterStore& store, std::size_t index);
const MacroDescription& macroInForce(const ShowStructure& structure, const ParameterStore& store, std::size_t index);
/// What a macro at that position gives its targets.
std::vector<Setting> settingsOfMacro(const MacroDescription& macro, double position);

/// The scene that brings on a named look and does nothing else.
SceneDescription sceneOfLook(const std::string& name);
/// What the scene's values give for /master/look.
std::optional<std::string> lookNamedIn(const SceneDescription& scene);
/// The named look that is on after the scene. It is the one that the scene names, or else the one whose layers it sets.
/// With neither, a whole scene has none, and any other leaves things as they are.
std::string lookOfScene(const SceneDescription& scene, const ShowStructure& structure, const ParameterStore& store);

struct LookStart {
    bool resetsParts = false;   ///< Its layers and modulators. The master and the camera are always reset.
    bool resetsMacros = false;  ///< Otherwise they stay where they are, so that a controller's faders still agree.
};
/// The values with which the named look that has just come on starts.
std::vector<Setting> startOfLook(const ShowStructure& structure, const ParameterStore& store, LookStart start);

}  // namespace pvj
