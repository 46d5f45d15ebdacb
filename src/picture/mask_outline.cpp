#include "picture/mask_outline.hpp"

namespace pvj {

// Beyond the field, the distance is continued from the nearest place on the field's edge. The outline's nearest point
// is taken to lie `margin` inside that edge, which Pythagoras turns into the formula below. outline.glsl has the same.
double MaskOutline::distanceAt(Point point) const {
    const auto nearest = [](double share, int count) { return std::lround((saturate(share)) * (count - 1)); };
    const std::int64_t column = nearest(0.5 + point.x / (2 * halfWidth), grid.width);
    const std::int64_t row = nearest(0.5 - point.y / (2 * halfHeight), grid.height);
    const double sampled = samples[static_cast<std::size_t>(row * grid.width + column)];
    const double pastX = std::max(std::abs(point.x) - halfWidth, 0.0);
    const double pastY = std::max(std::abs(point.y) - halfHeight, 0.0);
    if (pastX + pastY == 0) return sampled;
    return std::sqrt(sampled * sampled + 2 * margin * (pastX + pastY) + pastX * pastX + pastY * pastY);
}

}  // namespace pvj
