#pragma once

#include <vector>

#include "base/math.hpp"

namespace pvj {

/// How far outside its output a corner or a point of a mesh may lie.
inline constexpr Range kPointReach{-2, 3};

/// Within that reach, and with no more decimals than a file keeps.
inline Point storable(Point place) {
    const auto rounded = [](double share) { return std::round(kPointReach.clamp(share) * 1e6) / 1e6; };
    return {rounded(place.x), rounded(place.y)};
}

/// Bends a picture onto a curved screen. The picture is cut into an even grid, and each point says where one crossing
/// of that grid goes. Points are shares of the pinned quadrilateral, so moving a corner takes the whole bend along.
struct Mesh {
    static constexpr int kMostPointsASide = 17;

    int columns = 0, rows = 0;    ///< Of points. Both are 0 for no mesh, and otherwise at least 2.
    std::vector<Point> points{};  ///< Row by row, from the top left.
    bool operator==(const Mesh&) const = default;

    bool isEmpty() const { return points.empty(); }
    /// Where a place in the picture goes. With no mesh it stays where it is.
    Point bend(Point place) const;
    /// The same shape, as nearly as another number of points can hold it.
    Mesh resampled(int newColumns, int newRows) const;
};

}  // namespace pvj
