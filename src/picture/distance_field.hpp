#pragma once

#include <vector>

#include "base/math.hpp"

namespace pvj {

/// One number a texel, top row first.
struct FloatGrid {
    FloatGrid(Size gridSize, float value) : size(gridSize), values(gridSize.area(), value) {}

    float& at(int x, int y) { return values[indexOf(x, y)]; }
    float at(int x, int y) const { return values[indexOf(x, y)]; }
    std::size_t indexOf(int x, int y) const {
        return static_cast<std::size_t>(y) * static_cast<std::size_t>(size.width) + static_cast<std::size_t>(x);
    }

    Size size;
    std::vector<float> values;
};

/// For each texel, the distance in texels to the line along which `coverage` is 0. It is negative where `coverage` is
/// positive. Throws Failure if there is no such line.
FloatGrid signedDistances(const FloatGrid& coverage);

}  // namespace pvj
