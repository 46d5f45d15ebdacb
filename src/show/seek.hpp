#pragma once

#include <vector>

#include "show/show.hpp"

namespace pvj {

/// The frame lengths that take a new show to `seconds`. All but the last minute is one stride, which is exact for
/// anything that moves at a steady rate, so a year in costs no more than a minute in.
std::vector<double> stepsToReach(double seconds);

/// The same for that show, which may change by itself. Under an autopilot every frame of a clip at `framesASecond` is
/// played, if the moment lies within twelve hours. With scenes that follow on, the last twelve hours are played.
std::vector<double> stepsToReach(double seconds, const Show& show, double framesASecond);

}  // namespace pvj
