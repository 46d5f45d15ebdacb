#pragma once

#include "show/look/modulators.hpp"
#include "show/plan/frame_plan.hpp"

namespace pvj {

/// Fills in haze, depth of field, bloom and rays, for a plan whose portals are in place.
void addAtmosphere(FramePlan& plan, const ModulatedValues& values);

}  // namespace pvj
