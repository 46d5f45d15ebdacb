#pragma once

#include "show/frame_plan.hpp"
#include "show/modulators.hpp"

namespace pvj {

/// Fills in haze, depth of field, bloom and rays, for a plan whose portals are in place.
void addAtmosphere(FramePlan& plan, const ModulatedValues& values);

}  // namespace pvj
