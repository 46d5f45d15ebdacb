#pragma once

#include "base/math.hpp"

namespace pvj {

/// How layers that were placed for 16:9 are moved to suit an output of another shape.
///
/// On a wider output they spread to the sides. On a narrower one they gather and shrink. On an upright one, what ran
/// from left to right runs from top to bottom. The pictures themselves are never turned or stretched.
struct Layout {
    double size = 1;
    double spread = 1;  ///< Along the output's longer side.
    double across = 1;  ///< Along its shorter side.
    bool isUpright = false;

    static Layout forOutput(double aspect) {
        constexpr double kDesigned = 16.0 / 9;
        return {.size = std::min(std::sqrt(aspect / kDesigned), 1.0),
                .spread = std::max(aspect, 1.0) / kDesigned,
                .across = std::min(aspect, 1.0),
                .isUpright = aspect < 1};
    }

    Point place(Point point) const {
        if (isUpright) return {point.y * across, -point.x * spread};
        return {point.x * spread, point.y * across};
    }
};

}  // namespace pvj
