#pragma once

#include "render/portal/edge_light.hpp"
#include "render/portal/window_outline.hpp"

namespace pvj {

/// What one tile of one portal needs drawn. Fog stands for all that lies outside the picture, so also glow and shadow.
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

/// The pixels that portals are drawn on.
struct Raster {
    Size pixels;
    double aspect = 1;  ///< Of the finished picture, which a lowered render scale only comes near to.
};

/// A portal's geometry as portal.frag has it, and bounds on what that shader gives. Lengths are in the picture's
/// plane, in which the picture is 2 high and centred on the origin.
struct PortalShape {
    PortalShape(const Portal& portal, const Raster& raster, const MaskOutline* mask = nullptr);

    TileVerdict judge(const Box& tile, const NoiseBounds& noise) const;

    std::array<float, 4> axes{};  ///< Where clip space's x and y axes point.
    float originX = 0, originY = 0;
    float planeHalfWidth = 0, planeHalfHeight = 0;  ///< The picture and the fog end there.
    float drawnHalfWidth = 0, drawnHalfHeight = 0;  ///< Glow and shadow may go on up to here.
    float pixel = 0;                                ///< The length of one.
    float blur = 0;                                 ///< The standard deviation by which it is out of focus.
    bool hasWindow = true;
    /// It needs the STYLED variants of the shader.
    bool isStyled = false;
    WindowOutline outline;
    float wobble = 0;
    bool hasFog = true;
    Interval pictureEdge;
    Interval fogEdge;
    EdgeLight light;
    NoiseMap wobbleMap, fogMap;
    Box reach;  ///< In clip space: nothing is drawn outside it.

    float edgeMiddle() const { return (pictureEdge.low + pictureEdge.high) / 2; }
    /// The width of the ramp at the edge of a picture that stands without a window, or is contained.
    float clipWidth() const { return std::hypot(pixel, 3 * blur); }

private:
    void makeEdges(const Portal& portal);
    TileVerdict judgeWithoutWindow(const Box& tile) const;

    // Torn distances.
    float unlitBelow_ = 0;    ///< There is no glow or shadow.
    float plainBelow_ = 0;    ///< There is only picture.
    float fogTileAbove_ = 0;  ///< The shader for fog tiles gives the right pixels.
    float unlitAbove_ = 0;    ///< There is no picture, glow or shadow.
};

}  // namespace pvj
