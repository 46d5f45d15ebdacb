#pragma once

#include <span>
#include <vector>

#include "base/math.hpp"

namespace pvj {

/// The corners of a shape, or the points of a mesh.
using PointList = std::vector<Point>;

/// The parts of an output that stay black.
struct Masks {
    static constexpr std::size_t kMost = 32;
    static constexpr std::size_t kFewestPoints = 3, kMostPoints = 64;
    static constexpr Range kSoftness{0, 0.5};

    std::vector<PointList> polygons{};  ///< In shares of the output, from its top left.
    /// How far the edge reaches out of each polygon, as a share of the output's height. The polygon itself is black.
    double softness = 0.01;
    bool operator==(const Masks&) const = default;
};

/// A place is inside if a ray from it crosses the outline an odd number of times.
inline bool isInside(std::span<const Point> polygon, Point place) {
    bool isOdd = false;
    for (std::size_t at = 0; at < polygon.size(); ++at) {
        const Point from = polygon[at], to = polygon[(at + 1) % polygon.size()];
        if ((from.y > place.y) == (to.y > place.y)) continue;
        if (place.x < std::lerp(from.x, to.x, (place.y - from.y) / (to.y - from.y))) isOdd = !isOdd;
    }
    return isOdd;
}

}  // namespace pvj
