#include "venue/mesh.hpp"

#include <array>
#include <span>

namespace pvj {
namespace {

// A Catmull-Rom curve through evenly spaced values, at a share of their span. Each piece is the cubic that leaves a
// value parallel to the line between its two neighbours. Past each end a value is made up, on the parabola through the
// last three, so that three points give an even arc. Two values give a straight line.
double curveThrough(std::span<const double> values, double share) {
    const int last = static_cast<int>(values.size()) - 1;
    if (last == 1) return std::lerp(values[0], values[1], share);
    const auto valueAt = [&](int index) {
        if (index < 0) return 3 * values[0] - 3 * values[1] + values[2];
        if (index > last) return 3 * values[last] - 3 * values[last - 1] + values[last - 2];
        return values[index];
    };
    const int piece = std::clamp(static_cast<int>(share * last), 0, last - 1);
    const double t = share * last - piece;
    const double start = valueAt(piece);
    const double end = valueAt(piece + 1);
    const double startSlope = (end - valueAt(piece - 1)) / 2;
    const double endSlope = (valueAt(piece + 2) - start) / 2;
    return std::lerp(start, end, t * t * (3 - 2 * t)) + t * (1 - t) * (startSlope * (1 - t) - endSlope * t);
}

/// One coordinate of the surface: along each row first, and then down through the results.
double surfaceAt(const Mesh& mesh, double Point::*coordinate, Point place) {
    std::array<double, Mesh::kMostPointsASide> along{};
    std::array<double, Mesh::kMostPointsASide> down{};
    for (int row = 0; row < mesh.rows; ++row) {
        for (int column = 0; column < mesh.columns; ++column)
            along[column] = mesh.points[row * mesh.columns + column].*coordinate;
        down[row] = curveThrough(std::span(along).first(mesh.columns), place.x);
    }
    return curveThrough(std::span(down).first(mesh.rows), place.y);
}

}  // namespace

Point Mesh::bend(Point place) const {
    if (isEmpty()) return place;
    return {surfaceAt(*this, &Point::x, place), surfaceAt(*this, &Point::y, place)};
}

Mesh Mesh::resampled(int newColumns, int newRows) const {
    Mesh mesh{.columns = newColumns, .rows = newRows};
    for (int row = 0; row < newRows; ++row) {
        for (int column = 0; column < newColumns; ++column) {
            const Point point = bend({column / (newColumns - 1.0), row / (newRows - 1.0)});
            mesh.points.push_back({kPointReach.clamp(point.x), kPointReach.clamp(point.y)});
        }
    }
    return mesh;
}

}  // namespace pvj
