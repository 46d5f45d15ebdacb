#pragma once

#include "gl/objects.hpp"
#include "params/layer_table.hpp"

namespace pvj {

/// How a premultiplied portal meets what lies behind it. Some tiles are blended by the hardware and some in the
/// shader, so each mode is given in both forms, side by side.
struct BlendMode {
    GLenum sourceFactor = GL_ONE, destinationFactor = GL_ONE;
    // front * frontWeight + back * (1 - front.a * coverWeight + front * productWeight)
    double frontWeight = 1, coverWeight = 0, productWeight = 0;
};

const BlendMode& modeOf(Blend blend);
/// Sets GL's blending.
void useBlend(Blend blend);
/// The same, for a target that has been multiplied by the master's `level` already.
void useBlendOverDimmed(Blend blend, double level);

}  // namespace pvj
