#pragma once

#include <array>
#include <span>
#include "base/math.hpp"

namespace pvj {

/// A part of the canvas, in shares of its width and height from its top left.
struct Crop {
    static constexpr double kLeastSide = 0.01;

    double left = 0, top = 0, width = 1, height = 1;
    bool operator==(const Crop&) const = default;

    double right() const { return left + width; }
    double bottom() const { return top + height; }
    /// From shares of the crop to shares of the canvas.
    Point onCanvas(Point inCrop) const { return {left + inCrop.x * width, top + inCrop.y * height}; }
    /// Clockwise from the top left.
    std::array<Point, 4> corners() const {
        return {{{left, top}, {right(), top}, {right(), bottom()}, {left, bottom()}}};
    }
};

/// The smallest upright box round at least one point.
inline Crop boundsOf(std::span<const Point> points) {
    const auto [leftmost, rightmost] = std::ranges::minmax(points, {}, &Point::x);
    const auto [topmost, lowest] = std::ranges::minmax(points, {}, &Point::y);
    return {.left = leftmost.x, .top = topmost.y, .width = rightmost.x - leftmost.x, .height = lowest.y - topmost.y};
}

}  // namespace pvj
