#pragma once

#include "render/portal/noise_bounds.hpp"
#include "show/frame_plan.hpp"

namespace pvj {

/// What one tile of one portal needs drawn.
enum class TileContent : std::uint8_t { Nothing, Fog, Rim, Picture };

struct TileVerdict {
    TileContent content = TileContent::Nothing;
    bool solid = false;  ///< Alpha is 1 all over it, given an opaque picture at full opacity.
};

/// From the picture's plane to the noise table's texels.
struct NoiseMap {
    float scale = 0, x = 0, y = 0;
    Box apply(const Box& box) const {
        return {box.x * scale + x, box.y * scale + y, box.halfWidth * scale, box.halfHeight * scale};
    }
};

/// A portal's geometry as portal.frag has it, and bounds on what that shader gives. Lengths are in the picture's
/// plane, in which the picture is 2 high and centred on the origin.
struct PortalShape {
    PortalShape(const Portal& portal, double outputAspect);

    TileVerdict judge(const Box& tile, const NoiseBounds& noise) const;
    /// Least and greatest distance from the window's edge over a box.
    Interval distances(const Box& box) const;

    std::array<float, 4> axes{};  ///< Where clip space's x and y axes point.
    float originX = 0, originY = 0;
    float planeHalfWidth = 0, planeHalfHeight = 0;
    float coreHalfWidth = 0, coreHalfHeight = 0, radius = 0;  ///< The window is all within `radius` of the core.
    float sign = 1;
    float wobble = 0;
    bool hasFog = true;
    Interval pictureEdge;
    Interval fogEdge;
    NoiseMap wobbleMap, fogMap;
    bool needsExactNoise = false;
    Box reach;  ///< In clip space: nothing is drawn outside it.
};

}  // namespace pvj
