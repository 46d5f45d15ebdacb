#include "render/portal/portal_shape.hpp"

#include "render/portal/portal_constants.hpp"

namespace pvj {
namespace {

// The planner works in floats, as the shader does.
constexpr float kFogRipple = formula::kFogRipple;
constexpr Interval kFogRise{formula::kFogRiseStart, formula::kFogRiseEnd};
constexpr float kFogFallStart = formula::kFogFallStart;
constexpr float kBorderStart = formula::kBorderStart;
/// A ramp of no width is a step, with just enough slope to divide by.
constexpr float kNarrowestRamp = 0.002F;
/// A smoothstep of this half width looks like a step under a Gaussian blur of deviation 1.
constexpr float kRampPerBlur = 2.2F;

float narrow(double value) {
    return static_cast<float>(value);
}

/// The drift is wrapped here in doubles, which is why the picture never ages.
NoiseMap noiseMap(const Portal& portal, double frequency, double driftX, double driftY) {
    const double perPlaneUnit = frequency * portal.values["noise_scale"] / 2;
    const auto texels = [&portal](double corner, double drift, int period) {
        return narrow(wrap(corner + std::fmod(drift * portal.time, period), period) * noise::kTexelsPerUnit);
    };
    return {narrow(perPlaneUnit * noise::kTexelsPerUnit),
            texels(perPlaneUnit * portal.values["aspect"], driftX, noise::kPeriod.width),
            texels(perPlaneUnit, driftY, noise::kPeriod.height)};
}

Interval displaced(Interval distance, Interval noise, float amplitude) {
    return {distance.low + (noise.low - 0.5F) * amplitude, distance.high + (noise.high - 0.5F) * amplitude};
}

/// Blurs add up as the sides of a right triangle do.
Interval softened(Interval ramp, float halfWidth) {
    if (halfWidth <= 0) return ramp;
    const float middle = (ramp.low + ramp.high) / 2;
    const float half = std::hypot(ramp.high - middle, halfWidth);
    return {middle - half, middle + half};
}

}  // namespace

PortalShape::PortalShape(const Portal& portal, const Raster& raster, const MaskOutline* mask)
    : outline(portal.values, mask) {
    const LayerValues& values = portal.values;
    const double cosine = std::cos(values["rotation"] * kTurn / 360);
    const double sine = std::sin(values["rotation"] * kTurn / 360);
    const double zoom = 1 / portal.halfHeight;
    axes = {narrow(cosine * zoom * raster.aspect), narrow(-sine * zoom * raster.aspect), narrow(sine * zoom),
            narrow(cosine * zoom)};
    originX = narrow(-(cosine * portal.centerX + sine * portal.centerY) * zoom);
    originY = narrow(-(cosine * portal.centerY - sine * portal.centerX) * zoom);
    pixel = narrow(2 * zoom / raster.pixels.height);
    blur = narrow(portal.blur * zoom);
    hasWindow = values.shape() != WindowShape::None;

    double across = 0;
    double up = 0;
    if (hasWindow) {
        planeHalfHeight = narrow(1 + values["pad"]);
        planeHalfWidth = narrow(planeHalfHeight * values["aspect"]);
        makeEdges(portal);
        const double beyondOutline = std::max(unlitAbove_ + wobble / 2, hasFog ? fogEdge.high + kFogRipple / 2 : 0);
        // Around an inverted window, it is the inward side of the torn edge that faces away from the centre.
        const float litBeyondOutline = (outline.sign < 0 ? -unlitBelow_ : unlitAbove_) + wobble / 2;
        const bool isLit = light.reach > 0 || light.shadowReach > 0;
        const auto drawn = [&](float plane, float window) {
            return isLit ? std::max(plane, window + litBeyondOutline) : plane;
        };
        drawnHalfWidth = drawn(planeHalfWidth, outline.halfWidth);
        drawnHalfHeight = drawn(planeHalfHeight, outline.halfHeight);
        const auto extent = [&](double most, double window) {
            return outline.sign < 0 ? most : std::clamp(window + beyondOutline, 0.0, most);
        };
        across = extent(drawnHalfWidth, outline.halfWidth);
        up = extent(drawnHalfHeight, outline.halfHeight);
    } else {
        across = drawnHalfWidth = planeHalfWidth = narrow(values["aspect"]) + clipWidth();
        up = drawnHalfHeight = planeHalfHeight = 1 + clipWidth();
    }
    reach = {narrow(portal.centerX / raster.aspect), narrow(portal.centerY),
             narrow((std::abs(cosine) * across + std::abs(sine) * up) * portal.halfHeight / raster.aspect),
             narrow((std::abs(sine) * across + std::abs(cosine) * up) * portal.halfHeight)};
}

void PortalShape::makeEdges(const Portal& portal) {
    const LayerValues& values = portal.values;
    isStyled = outline.form != WindowOutline::Form::Box || values["glow"] > 0 || values["shadow"] > 0 ||
               values.isOn("clean_edge");
    wobble = narrow(values["wobble"]);
    hasFog = values["fog_density"] > 0;
    wobbleMap = noiseMap(portal, 4, 0.18, -0.12);
    fogMap = noiseMap(portal, 7, -0.10, -0.22);

    // Crossed fades swap places, and an outer edge inside the start of the fog's fall cuts the fog off there.
    pictureEdge.low = narrow(std::min(values["inner_fade"], values["outer_fade"]));
    // A styled edge gets its slope from the size of a pixel instead, so a logo stays sharp however near it comes.
    pictureEdge.high = std::max(narrow(std::max(values["inner_fade"], values["outer_fade"])),
                                pictureEdge.low + (isStyled ? 0 : kNarrowestRamp));
    fogEdge.high = narrow(values["outer_edge"]);
    fogEdge.low = std::min(kFogFallStart, fogEdge.high - kNarrowestRamp);

    // Tears make the distance steeper, so one pixel spans more of it.
    const float tornPixel = pixel * std::hypot(1.0F, wobble * narrow(values["noise_scale"]));
    constexpr float kFinestRamp = 1e-5F;
    const float smoothing = isStyled ? std::max(tornPixel, kFinestRamp) : 0;
    pictureEdge = softened(pictureEdge, std::hypot(smoothing, kRampPerBlur * blur));
    fogEdge = softened(fogEdge, kRampPerBlur * blur);
    light = EdgeLight(portal, std::hypot(1.5F * tornPixel, 1.5F * blur));

    // A shadow lies wherever the picture has begun to fade.
    unlitBelow_ = std::min(pictureEdge.low, edgeMiddle() - narrow(light.reach));
    plainBelow_ = hasFog ? std::min(pictureEdge.low, kFogRise.low) : pictureEdge.low;
    plainBelow_ = std::min(plainBelow_, unlitBelow_);
    // Only the plain shader for fog tiles leaves the fog's rise out.
    fogTileAbove_ = hasFog && !isStyled ? std::max(pictureEdge.high, kFogRise.high) : pictureEdge.high;
    unlitAbove_ = std::max(pictureEdge.high, edgeMiddle() + narrow(std::max(light.reach, light.shadowReach)));
}

TileVerdict PortalShape::judgeWithoutWindow(const Box& tile) const {
    const float edge = 2 * clipWidth();
    return {TileContent::Picture, std::abs(tile.x) + tile.halfWidth <= planeHalfWidth - edge &&
                                      std::abs(tile.y) + tile.halfHeight <= planeHalfHeight - edge};
}

// This is the shader's formula worked on intervals. Over the tile, the distance to the window lies between two bounds,
// and so does the noise, so the torn distance does too. Wholly beyond the picture's fade, the light and the fog's edge,
// there is nothing to draw. Wholly beyond the fade, there is no picture. Wholly before the fade, the fog and the light,
// there is only picture. Anything else is rim, which draws the whole formula and is always right. The noise's own
// bounds cost more than taking it as 0 to 1, so they are looked up only where they could change the answer.
TileVerdict PortalShape::judge(const Box& tile, const NoiseBounds& noise) const {
    const auto liesBeyond = [&tile](float halfWidth, float halfHeight) {
        return std::abs(tile.x) - tile.halfWidth >= halfWidth || std::abs(tile.y) - tile.halfHeight >= halfHeight;
    };
    if (liesBeyond(drawnHalfWidth, drawnHalfHeight)) return {};
    if (!hasWindow) return judgeWithoutWindow(tile);

    const Interval distance = outline.distances(tile);
    Interval torn = displaced(distance, {}, wobble);
    if (torn.high > plainBelow_ && torn.low < std::max(fogTileAbove_, unlitAbove_))
        torn = displaced(distance, noise.over(wobbleMap.apply(tile)), wobble);

    const bool isUnlit = torn.low >= unlitAbove_ || torn.high <= unlitBelow_;
    if (isUnlit && liesBeyond(planeHalfWidth, planeHalfHeight)) return {};
    if (torn.low >= unlitAbove_) {
        if (!hasFog || distance.low - kFogRipple / 2 >= fogEdge.high) return {};
        const bool rippleDecides = distance.low + kFogRipple / 2 >= fogEdge.high;
        if (rippleDecides && displaced(distance, noise.over(fogMap.apply(tile)), kFogRipple).low >= fogEdge.high)
            return {};
    }
    if (torn.low >= fogTileAbove_) return {TileContent::Fog, false};
    const bool insideBorder = std::abs(tile.x) + tile.halfWidth <= kBorderStart * planeHalfWidth &&
                              std::abs(tile.y) + tile.halfHeight <= kBorderStart * planeHalfHeight;
    return {torn.high <= plainBelow_ ? TileContent::Picture : TileContent::Rim,
            insideBorder && torn.high <= pictureEdge.low};
}

}  // namespace pvj
