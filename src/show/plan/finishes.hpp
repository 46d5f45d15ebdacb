#pragma once

#include "show/plan/frame_plan.hpp"

namespace pvj {

/// Weakens what is costly to draw and that a picture can do without: bloom, rays, shadows and depth blur. At a `share`
/// of 0 they cost nothing, and a look then comes in by a dissolve, whatever its transition.
void weakenFinishes(FramePlan& plan, double share);

}  // namespace pvj
