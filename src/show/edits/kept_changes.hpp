#pragma once

#include <array>
#include <string>

#include "params/store.hpp"
#include "show/set/set.hpp"

namespace pvj {

// A look that keeps changes is designed by playing it: what is added while it plays becomes its own, and the values
// that it is left with are those that it comes back with.

using MacroPositions = std::array<double, kMacroCount>;
/// Where the macros of a new look start.
inline constexpr MacroPositions kRestingMacros{0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0, 0};
/// The places of the macros that every shipped look and every new one has.
enum class UsualMacro { Energy, Glow, Speed, Chaos, Colour, Size, Dream, Split };
inline constexpr std::string_view kUsualMacroNames = "Energy Glow Speed Chaos Colour Size Dream Split";

MacroPositions macroPositionsOf(const SetWithValues& set);

/// The look that plays, if it keeps changes. Otherwise null.
Look* lookThatKeepsChanges(SetWithValues& set);

/// Gives the look those of the set's own parts that `before` lacks, with their values. Overlays stay the set's own. A
/// new layer joins the look's usual macros.
void moveNewPartsInto(Look& look, SetWithValues& set, const Look& before, const MacroPositions& positions);

/// Moves the range of each target that has been set by hand, so that its macro now gives that value.
void followTargets(MacroList& macros, const ParameterStore& store);

/// Makes the values that the set has now those of the look that plays, if it keeps changes.
void keepValuesInLook(SetWithValues& set);

/// Whether the scene does nothing but bring that look on.
bool isOwnSceneOf(const SceneDescription& scene, const std::string& look);

}  // namespace pvj
