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
/// How far the table may lie from the computed noise.
constexpr float kTableError = 0.02F;
/// Noise amplitude squared over ramp width. Above this, the table's error would show in the edge.
constexpr float kSteepestForTable = 8;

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

float steepness(float amplitude, Interval ramp) {
    return amplitude * amplitude / (ramp.high - ramp.low);
}

}  // namespace

PortalShape::PortalShape(const Portal& portal, double outputAspect) {
    const LayerValues& values = portal.values;
    const double cosine = std::cos(values["rotation"] * kTurn / 360);
    const double sine = std::sin(values["rotation"] * kTurn / 360);
    const double zoom = 1 / portal.halfHeight;
    axes = {narrow(cosine * zoom * outputAspect), narrow(-sine * zoom * outputAspect), narrow(sine * zoom),
            narrow(cosine * zoom)};
    originX = narrow(-(cosine * portal.centerX + sine * portal.centerY) * zoom);
    originY = narrow(-(cosine * portal.centerY - sine * portal.centerX) * zoom);
    planeHalfHeight = narrow(1 + values["pad"]);
    planeHalfWidth = narrow(planeHalfHeight * values["aspect"]);

    const bool isCircle = static_cast<WindowShape>(values["shape"]) == WindowShape::Circle;
    radius = narrow(isCircle ? values["size"] : values["radius"]);
    coreHalfWidth = isCircle ? 0 : narrow(values["size"] * values["aspect"]) - radius;
    coreHalfHeight = narrow(values["size"]) - radius;
    sign = values.isOn("invert") ? -1 : 1;
    wobble = narrow(values["wobble"]);
    hasFog = values["fog_density"] > 0;

    // Crossed fades swap places, and an outer edge inside the start of the fog's fall cuts the fog off there.
    pictureEdge.low = narrow(std::min(values["inner_fade"], values["outer_fade"]));
    pictureEdge.high =
        std::max(narrow(std::max(values["inner_fade"], values["outer_fade"])), pictureEdge.low + kNarrowestRamp);
    fogEdge.high = narrow(values["outer_edge"]);
    fogEdge.low = std::min(kFogFallStart, fogEdge.high - kNarrowestRamp);

    wobbleMap = noiseMap(portal, 4, 0.18, -0.12);
    fogMap = noiseMap(portal, 7, -0.10, -0.22);
    const float fogSteepness = steepness(kFogRipple * narrow(values["fog_density"]), fogEdge);
    needsExactNoise = std::max(steepness(wobble, pictureEdge), fogSteepness) > kSteepestForTable;

    const double beyondCore = radius + std::max(pictureEdge.high + wobble / 2, fogEdge.high + kFogRipple / 2);
    const auto extent = [&](double plane, double core) {
        return sign < 0 ? plane : std::clamp(core + beyondCore, 0.0, plane);
    };
    const double across = extent(planeHalfWidth, coreHalfWidth) * portal.halfHeight;
    const double up = extent(planeHalfHeight, coreHalfHeight) * portal.halfHeight;
    reach = {narrow(portal.centerX / outputAspect), narrow(portal.centerY),
             narrow((std::abs(cosine) * across + std::abs(sine) * up) / outputAspect),
             narrow(std::abs(sine) * across + std::abs(cosine) * up)};
}

Interval PortalShape::distances(const Box& box) const {
    // The distance grows with |x| and with |y|, so its extremes lie at the box's nearest and farthest corners.
    const auto at = [this](float x, float y) {
        const float pastX = std::max(x, 0.0F) - coreHalfWidth;
        const float pastY = std::max(y, 0.0F) - coreHalfHeight;
        return (pastX > 0 && pastY > 0 ? std::sqrt(pastX * pastX + pastY * pastY) : std::max(pastX, pastY)) - radius;
    };
    const float nearest = at(std::abs(box.x) - box.halfWidth, std::abs(box.y) - box.halfHeight);
    const float farthest = at(std::abs(box.x) + box.halfWidth, std::abs(box.y) + box.halfHeight);
    return sign > 0 ? Interval{nearest, farthest} : Interval{-farthest, -nearest};
}

// This is the shader's formula worked on intervals. Over the tile, the distance to the window lies between two bounds,
// and so does the noise, so the torn distance does too. Wholly beyond the picture's fade and the fog's edge, there is
// nothing to draw. Wholly beyond the fade and the fog's rise, there is only fog. Wholly before both, there is only
// picture. Anything else is rim, which draws the whole formula and is always right. The noise's own bounds cost more
// than taking it as 0 to 1, so they are looked up only where they could change the answer.
TileVerdict PortalShape::judge(const Box& tile, const NoiseBounds& noise) const {
    if (std::abs(tile.x) - tile.halfWidth >= planeHalfWidth || std::abs(tile.y) - tile.halfHeight >= planeHalfHeight)
        return {};
    const auto noiseOver = [&](const NoiseMap& map) {
        const Interval bounds = noise.over(map.apply(tile));
        const float slack = needsExactNoise ? kTableError : 0;
        return Interval{bounds.low - slack, bounds.high + slack};
    };
    const float plainBelow = hasFog ? std::min(pictureEdge.low, kFogRise.low) : pictureEdge.low;
    const float fogOnlyAbove = hasFog ? std::max(pictureEdge.high, kFogRise.high) : pictureEdge.high;

    const Interval distance = distances(tile);
    Interval torn = displaced(distance, {}, wobble);
    if (torn.high > plainBelow && torn.low < fogOnlyAbove) torn = displaced(distance, noiseOver(wobbleMap), wobble);

    if (torn.low >= pictureEdge.high) {
        if (!hasFog || distance.low - kFogRipple / 2 >= fogEdge.high) return {};
        const bool rippleDecides = distance.low + kFogRipple / 2 >= fogEdge.high;
        if (rippleDecides && displaced(distance, noiseOver(fogMap), kFogRipple).low >= fogEdge.high) return {};
        if (torn.low >= fogOnlyAbove) return {TileContent::Fog, false};
    }
    const bool insideBorder = std::abs(tile.x) + tile.halfWidth <= kBorderStart * planeHalfWidth &&
                              std::abs(tile.y) + tile.halfHeight <= kBorderStart * planeHalfHeight;
    return {torn.high <= plainBelow ? TileContent::Picture : TileContent::Rim,
            insideBorder && torn.high <= pictureEdge.low};
}

}  // namespace pvj
