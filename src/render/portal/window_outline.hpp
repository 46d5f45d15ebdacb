#pragma once

#include "picture/mask_outline.hpp"
#include "render/portal/noise_bounds.hpp"
#include "show/plan/frame_plan.hpp"

namespace pvj {

/// A window's outline before it is torn, as outline.glsl has it, and bounds on the distance to it. Lengths are in the
/// picture's plane.
struct WindowOutline {
    /// The values are those of OUTLINE in outline.glsl.
    enum class Form { Box, Star, Mask };
    struct Direction {
        float x = 0, y = 0;
    };

    /// Without a `field`, `shape: mask` is a box.
    WindowOutline(const LayerValues& values, const MaskOutline* field);

    /// Least and greatest distance over a box. Negative is where the picture is, so `invert` has been applied.
    Interval distances(const Box& box) const;

    Form form = Form::Box;
    float sign = 1;                       ///< -1 when inverted.
    float halfWidth = 0, halfHeight = 0;  ///< Of a box that holds the whole outline.

    // A box is all within `radius` of its core. A circle is a box whose core is a point.
    float coreHalfWidth = 0, coreHalfHeight = 0, radius = 0;

    // A star's first side runs clockwise from its top corner. A polygon is a star whose inner corners are flat.
    std::array<Direction, 5> mirrors{};  ///< Their normals, in the order of folding; 0 for one that is not needed.
    Direction side;
    float sideLength = 0;

    const MaskOutline* mask = nullptr;
    float maskScale = 1;  ///< From the mask's lengths to the plane's.

private:
    void makeStar(int corners, double waist);
    float toBox(float x, float y) const;
    float toStar(float x, float y) const;
};

}  // namespace pvj
