#pragma once

#include <vector>

#include "base/math.hpp"

namespace pvj {

// A mask's lengths are in half heights of its picture, from the centre, with y up.

/// The places where a flight can pass through a mask.
struct MaskOpenings {
    /// A circle that the outline does not cross.
    struct Opening {
        Point centre;
        double radius = 0;  ///< 0 if none is known.
    };
    double aspect = 1;  ///< Of the mask's picture.
    Opening inside{};   ///< In its opaque part.
    Opening outside{};  ///< In its clear part.

    /// From the mask's lengths to those of a window, into whose box the mask is fitted whole.
    double scaleInto(double windowSize, double windowAspect) const {
        return windowSize * std::min(1.0, windowAspect / aspect);
    }
};

/// What the processor knows of a mask's distance field, whose full resolution is on the GPU only. It never changes,
/// and any thread may read it.
struct MaskOutline {
    MaskOpenings openings;
    double halfWidth = 0, halfHeight = 0;  ///< Of the field, to the centres of its outermost texels.
    double margin = 0;                     ///< The outline stays at least this far inside those.
    Size grid;                             ///< Of `samples`, whose outermost lie on the field's edges.
    std::vector<float> samples;            ///< Top row first.
    double error = 0;                      ///< The most by which `distanceAt` differs from the field.

    /// To the outline, and negative inside. Anywhere, also beyond the field.
    double distanceAt(Point point) const;
};

}  // namespace pvj
