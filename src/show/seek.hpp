#pragma once

#include <vector>

namespace pvj {

/// The frame lengths that take a new show to `seconds`. All but the last minute is one stride, which is exact for
/// anything that moves at a steady rate, so a year in costs no more than a minute in.
///
/// Scenes that follow on do not move at a steady rate. With them, the last twelve hours are played frame by frame.
std::vector<double> stepsToReach(double seconds, bool scenesFollowOn = false);

}  // namespace pvj
