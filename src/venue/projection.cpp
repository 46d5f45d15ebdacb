#include "venue/projection.hpp"

namespace pvj {
namespace {

double cross(Point from, Point a, Point b) {
    return (a.x - from.x) * (b.y - from.y) - (a.y - from.y) * (b.x - from.x);
}

}  // namespace

Point transformed(const Matrix3& matrix, Point point) {
    const auto row = [&](std::size_t first) {
        return matrix[first] * point.x + matrix[first + 1] * point.y + matrix[first + 2];
    };
    return {row(0) / row(6), row(3) / row(6)};
}

bool isConvex(const std::array<Point, 4>& corners) {
    constexpr double kLeastArea = 1e-6;
    for (std::size_t at = 0; at < 4; ++at) {
        if (cross(corners[at], corners[(at + 1) % 4], corners[(at + 2) % 4]) < kLeastArea) return false;
    }
    return true;
}

Matrix3 Projection::quadToOutput() const {
    // The square's corners go to the four points under the matrix [a b c; d e f; g h 1].
    const auto [p0, p1, p2, p3] = corners;
    const Point bend{p0.x - p1.x + p2.x - p3.x, p0.y - p1.y + p2.y - p3.y};
    const Point side1{p1.x - p2.x, p1.y - p2.y};
    const Point side3{p3.x - p2.x, p3.y - p2.y};
    const double g = cross({}, bend, side3) / cross({}, side1, side3);
    const double h = cross({}, side1, bend) / cross({}, side1, side3);
    const double a = p1.x * (1 + g) - p0.x, b = p3.x * (1 + h) - p0.x, c = p0.x;
    const double d = p1.y * (1 + g) - p0.y, e = p3.y * (1 + h) - p0.y, f = p0.y;
    return {a, b, c, d, e, f, g, h, 1};
}

Matrix3 Projection::outputToQuad() const {
    // The adjugate, which undoes a perspective as well as the inverse does.
    const auto [a, b, c, d, e, f, g, h, one] = quadToOutput();
    return {e - f * h,     c * h - b,     b * f - c * e, f * g - d,    a - c * g,
            c * d - a * f, d * h - e * g, b * g - a * h, a * e - b * d};
}

Matrix3 Projection::quadToCanvas(Size output) const {
    const double shape = canvasSize(output).aspect();
    const double wider = output.aspect() / (rotation % 180 == 0 ? shape : 1 / shape);
    const bool heightFits = (wider > 1) == (fit == Fit::Contain);
    const double scaleX = (fit != Fit::Stretch && heightFits ? wider : 1) * (flipX ? -1 : 1);
    const double scaleY = (fit != Fit::Stretch && !heightFits ? 1 / wider : 1) * (flipY ? -1 : 1);
    const double cosine = std::round(std::cos(rotation * kTurn / 360));
    const double sine = std::round(std::sin(rotation * kTurn / 360));
    const double a = cosine * scaleX, b = -sine * scaleY, d = sine * scaleX, e = cosine * scaleY;
    return {a, b, (1 - a - b) / 2, d, e, (1 - d - e) / 2, 0, 0, 1};
}

}  // namespace pvj
