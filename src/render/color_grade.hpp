#pragma once

#include <array>

#include "show/plan/frame_plan.hpp"

namespace pvj {

/// Hue turns about the grey axis, so 120 degrees makes red green. Column by column, as GL takes it.
std::array<float, 9> gradeMatrix(const Grade& grade);
Color graded(const Color& color, const Grade& grade);

}  // namespace pvj
