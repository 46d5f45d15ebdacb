#include "render/color_grade.hpp"

namespace pvj {

std::array<float, 9> gradeMatrix(const Grade& grade) {
    constexpr std::array kLuma{0.2126, 0.7152, 0.0722};
    std::array<float, 9> matrix{};
    for (int column = 0; column < 3; ++column) {
        std::array<double, 3> turned{};
        double grey = 0;
        for (int row = 0; row < 3; ++row) {
            turned[row] = (1 + 2 * std::cos(kTurn * (grade.hue / 360 + (column - row) / 3.0))) / 3;
            grey += turned[row] * kLuma[row];
        }
        for (int row = 0; row < 3; ++row)
            matrix[column * 3 + row] =
                static_cast<float>(std::lerp(grey, turned[row], grade.saturation) * grade.brightness);
    }
    return matrix;
}

Color graded(const Color& color, const Grade& grade) {
    if (grade == Grade{}) return color;
    const std::array<float, 9> matrix = gradeMatrix(grade);
    const auto channel = [&](int row) {
        return saturate(matrix[row] * color.r + matrix[3 + row] * color.g + matrix[6 + row] * color.b);
    };
    return {channel(0), channel(1), channel(2), color.a};
}

}  // namespace pvj
