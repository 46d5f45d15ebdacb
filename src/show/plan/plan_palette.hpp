#pragma once

#include "show/plan/frame_plan.hpp"

namespace pvj {

/// Paints a deck's plan in those palettes, `amount` of the way. A glow that takes its colour from the picture takes one
/// of the palette's instead. A harmony also follows each look's hue, saturation and `natural`.
///
/// The palette is given to the plan as a whole and not to its parts, so that a transition's own light is in it too.
void paintPlan(FramePlan& plan, const std::vector<PaletteShare>& shares, double amount);

/// For a plan whose parts have been painted one by one: takes their palettes, mixed as the parts are.
void takePalettesOfParts(FramePlan& whole);

}  // namespace pvj
