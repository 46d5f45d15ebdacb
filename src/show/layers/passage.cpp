#include "show/layers/passage.hpp"

namespace pvj {
namespace {

constexpr double kUsuallyWholeAt = 0.5;
constexpr double kLeastNearness = 0.02;
/// From the centre of a 16:9 screen to its corner, in half heights.
constexpr double kScreenRadius = 2.04;

/// In the picture's plane. Its radius is 0 for a shape that needs no help.
MaskOpenings::Opening openingOf(const LayerValues& values, const MaskOpenings& mask) {
    const double toSide = values["size"] * std::cos(kTurn / 2 / values["sides"]);
    switch (values.shape()) {
        case WindowShape::Polygon: return {.centre = {}, .radius = toSide};
        case WindowShape::Star: return {.centre = {}, .radius = toSide * values["star_waist"]};
        case WindowShape::Mask: {
            // A flight aims where it can see through, such as the middle of an O. A solid logo has no such place, and
            // then it goes into the picture.
            const double scale = mask.scaleInto(values["size"], values["aspect"]);
            const bool hasHole = !values.isOn("invert") && mask.outside.radius >= mask.inside.radius / 2;
            const MaskOpenings::Opening& opening = hasHole ? mask.outside : mask.inside;
            return {.centre = {opening.centre.x * scale, opening.centre.y * scale}, .radius = opening.radius * scale};
        }
        default: return {};
    }
}

}  // namespace

Passage::Passage(const LayerValues& values, const Camera& camera, const MaskOpenings& mask) {
    const MaskOpenings::Opening opening = openingOf(values, mask);
    const double scale = values["scale"];
    if (opening.radius <= 0 || scale <= 0) return;

    // A copy that the camera passes at the side is not steered into.
    const Point fromCamera{values["x"] - camera.x, values["y"] - camera.y};
    aim_ = smoothstep(1, 0.5, std::hypot(fromCamera.x, fromCamera.y) / (values["size"] * scale));
    // Tears reach into the opening, so it has to grow to twice the screen.
    const double fillsScreenAt = opening.radius * scale / (2 * kScreenRadius);
    nearness_ = std::lerp(1.0, std::clamp(fillsScreenAt / kUsuallyWholeAt, kLeastNearness, 1.0), aim_);

    // A layer that stands where it was written is never moved.
    steeredFrom_ = std::clamp(1 + values["depth"], kLeastNearness, 1.0);
    const Point centre = turned({opening.centre.x * scale, opening.centre.y * scale}, values["rotation"]);
    fullSteering_ = {(fromCamera.x + centre.x) * aim_, (fromCamera.y + centre.y) * aim_};
}

double Passage::opacityAt(double distance) const {
    return smoothstep(goneAt(), kUsuallyWholeAt * nearness_, distance);
}

double Passage::lightWidthAt(double distance) const {
    return std::lerp(1.0, std::min(distance / steeredFrom_, 1.0), aim_);
}

Point Passage::steeringAt(double distance) const {
    const double share = 1 - smoothstep(0, steeredFrom_, distance);
    return {fullSteering_.x * share, fullSteering_.y * share};
}

}  // namespace pvj
