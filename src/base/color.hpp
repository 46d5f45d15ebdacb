#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace pvj {

/// sRGB, 0 to 1, not premultiplied.
struct Color {
    double r = 0, g = 0, b = 0, a = 1;
    bool operator==(const Color&) const = default;
};

/// All three run from 0 to 1.
struct Hsv {
    double hue = 0, saturation = 1, value = 0;
    bool operator==(const Hsv&) const = default;
};

/// Reads "#rgb", "#rrggbb" or "#rrggbbaa".
std::optional<Color> parseColor(std::string_view text);
std::string toHex(const Color& color);
Color mix(const Color& from, const Color& to, double amount);
Color toColor(const Hsv& hsv, double alpha);
/// Black and grey have no hue of their own, so they keep what `before` had.
Hsv toHsv(const Color& color, const Hsv& before);

}  // namespace pvj
