#pragma once

#include <array>
#include <optional>

#include "venue/mesh.hpp"

namespace pvj {

enum class Fit { Contain, Cover, Stretch };

/// Row by row. It maps (x, y, 1), and the result is divided by its third number.
using Matrix3 = std::array<double, 9>;
Point transformed(const Matrix3& matrix, Point point);

/// An output's curve from the canvas's code values to its own. The default changes nothing.
struct Tone {
    double gamma = 1;
    double blackLevel = 0;
    bool operator==(const Tone&) const = default;
};

/// How the picture gets onto the wall. Nothing here is in pixels of the output, so it holds at any resolution.
struct Projection {
    std::optional<Size> canvas{};  ///< What the show is drawn at. Unset: the output's size, turned with `rotation`.
    Fit fit = Fit::Contain;
    /// Clockwise from the top left, as shares of the output's width and height from its top left.
    std::array<Point, 4> corners{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
    bool flipX = false, flipY = false;
    int rotation = 0;                   ///< Degrees anticlockwise: 0, 90, 180 or 270.
    std::array<double, 4> softEdges{};  ///< Left, right, top, bottom, as shares of the picture.
    double gamma = 1;
    double blackLevel = 0;
    Mesh mesh{};
    bool operator==(const Projection&) const = default;

    Tone tone() const { return {.gamma = gamma, .blackLevel = blackLevel}; }
    /// The size that a picture must have to be that size once it is rotated.
    Size beforeRotation(Size size) const { return rotation % 180 == 0 ? size : Size{size.height, size.width}; }
    Size canvasSize(Size output) const { return canvas.value_or(beforeRotation(output)); }
    /// Maps the pinned quadrilateral's unit square to the output, and back.
    Matrix3 quadToOutput() const;
    Matrix3 outputToQuad() const;
    /// Maps that square to the canvas, by fit, rotation and flips. Both count from the top left.
    Matrix3 quadToCanvas(Size output) const;
};

/// Clockwise with no dent, which is what a perspective can make of a rectangle.
bool isConvex(const std::array<Point, 4>& corners);

}  // namespace pvj
