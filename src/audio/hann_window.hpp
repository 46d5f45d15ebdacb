#pragma once

#include <cstddef>
#include <vector>

namespace pvj {

/// The weights that fade a piece of sound in and out before its spectrum is taken.
std::vector<float> hannWindow(std::size_t length);

}  // namespace pvj
