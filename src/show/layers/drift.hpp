#pragma once

#include "show/plan/frame_plan.hpp"

namespace pvj {

/// Adds the slow wandering of `drift` to `zoom`, `pan_x` and `pan_y`. `seed` gives each copy its own way.
void addDrift(LayerValues& values, double seconds, std::uint64_t seed);

}  // namespace pvj
