#pragma once

#include <vector>

namespace pvj {

/// The frame lengths that take a new show to `seconds`. All but the last minute is one stride, which is exact for
/// anything that moves at a steady rate, so a year in costs no more than a minute in.
std::vector<double> stepsToReach(double seconds);

}  // namespace pvj
