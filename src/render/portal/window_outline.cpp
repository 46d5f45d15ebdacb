#include "render/portal/window_outline.hpp"

namespace pvj {

WindowOutline::WindowOutline(const LayerValues& values, const MaskOutline* field)
    : sign(values.isOn("invert") ? -1 : 1),
      halfWidth(static_cast<float>(values["size"] * values["aspect"])),
      halfHeight(static_cast<float>(values["size"])) {
    const WindowShape shape = values.shape();
    if (shape == WindowShape::Polygon || shape == WindowShape::Star) {
        makeStar(static_cast<int>(values["sides"]), shape == WindowShape::Star ? values["star_waist"] : 1);
    } else if (shape == WindowShape::Mask && field != nullptr) {
        constexpr double kSmallestScale = 1e-6;
        form = Form::Mask;
        mask = field;
        maskScale =
            static_cast<float>(std::max(field->openings.scaleInto(values["size"], values["aspect"]), kSmallestScale));
        halfWidth = maskScale * static_cast<float>(field->halfWidth);
        halfHeight = maskScale * static_cast<float>(field->halfHeight);
    } else {
        if (shape == WindowShape::Circle) halfWidth = halfHeight;
        radius = shape == WindowShape::Circle ? halfHeight : static_cast<float>(values["radius"]);
        coreHalfWidth = halfWidth - radius;
        coreHalfHeight = halfHeight - radius;
    }
}

// The right half of the plane has as many wedges as the star has corners. Mirrors between the wedges 16, 8, 4, 2 and 1
// from the top fold up to 32 of them onto the first.
void WindowOutline::makeStar(int corners, double waist) {
    static_assert(kMaxSides <= 32);
    form = Form::Star;
    halfWidth = halfHeight;
    const double wedge = kTurn / 2 / corners;
    for (std::size_t index = 0; index < mirrors.size(); ++index) {
        const int wedges = 16 >> index;
        if (wedges < corners)
            mirrors[index] = {static_cast<float>(std::cos(wedges * wedge)),
                              static_cast<float>(-std::sin(wedges * wedge))};
    }
    const double inner = waist * std::cos(wedge);
    const Point along{inner * std::sin(wedge), inner * std::cos(wedge) - 1};
    const double length = std::hypot(along.x, along.y);
    side = {static_cast<float>(along.x / length), static_cast<float>(along.y / length)};
    sideLength = static_cast<float>(length) * halfHeight;
}

float WindowOutline::toBox(float x, float y) const {
    const float pastX = std::max(x, 0.0F) - coreHalfWidth;
    const float pastY = std::max(y, 0.0F) - coreHalfHeight;
    return (pastX > 0 && pastY > 0 ? std::sqrt(pastX * pastX + pastY * pastY) : std::max(pastX, pastY)) - radius;
}

float WindowOutline::toStar(float x, float y) const {
    x = std::abs(x);
    for (const Direction& normal : mirrors) {
        const float beyond = 2 * std::max(x * normal.x + y * normal.y, 0.0F);
        x -= beyond * normal.x;
        y -= beyond * normal.y;
    }
    y -= halfHeight;
    const float along = std::clamp(x * side.x + y * side.y, 0.0F, sideLength);
    const float offX = x - along * side.x;
    const float offY = y - along * side.y;
    return std::copysign(std::sqrt(offX * offX + offY * offY), y * side.x - x * side.y);
}

// A box's distance grows with |x| and with |y|, so its extremes lie at the tile's nearest and farthest corners. For the
// other forms it is taken at the centre. A distance changes no faster than the point moves, which bounds the rest.
Interval WindowOutline::distances(const Box& box) const {
    Interval bounds;
    if (form == Form::Box) {
        bounds = {toBox(std::abs(box.x) - box.halfWidth, std::abs(box.y) - box.halfHeight),
                  toBox(std::abs(box.x) + box.halfWidth, std::abs(box.y) + box.halfHeight)};
    } else {
        float slack = std::sqrt(box.halfWidth * box.halfWidth + box.halfHeight * box.halfHeight);
        float centre = 0;
        if (form == Form::Star) {
            centre = toStar(box.x, box.y);
        } else {
            centre = maskScale * static_cast<float>(mask->distanceAt({box.x / maskScale, box.y / maskScale}));
            slack += maskScale * static_cast<float>(mask->error);
        }
        bounds = {centre - slack, centre + slack};
    }
    return sign > 0 ? bounds : Interval{-bounds.high, -bounds.low};
}

}  // namespace pvj
