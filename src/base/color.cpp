#include "base/color.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "base/math.hpp"

namespace pvj {

std::optional<Color> parseColor(std::string_view text) {
    if (!text.starts_with('#') || (text.size() != 4 && text.size() != 7 && text.size() != 9)) return std::nullopt;
    unsigned bits = 0;
    const char* end = text.data() + text.size();
    if (std::from_chars(text.data() + 1, end, bits, 16).ptr != end) return std::nullopt;
    if (text.size() == 4) return Color{(bits >> 8U) / 15.0, (bits >> 4U & 15U) / 15.0, (bits & 15U) / 15.0, 1};
    if (text.size() == 7) bits = bits << 8U | 255U;
    const auto channel = [bits](unsigned shift) { return (bits >> shift & 255U) / 255.0; };
    return Color{channel(24), channel(16), channel(8), channel(0)};
}

std::string toHex(const Color& color) {
    const auto byte = [](double channel) { return std::lround(saturate(channel) * 255); };
    const std::string rgb = fmt::format("#{:02x}{:02x}{:02x}", byte(color.r), byte(color.g), byte(color.b));
    return byte(color.a) == 255 ? rgb : fmt::format("{}{:02x}", rgb, byte(color.a));
}

Color mix(const Color& from, const Color& to, double amount) {
    return {std::lerp(from.r, to.r, amount), std::lerp(from.g, to.g, amount), std::lerp(from.b, to.b, amount),
            std::lerp(from.a, to.a, amount)};
}

Color toColor(const Hsv& hsv, double alpha) {
    const auto channel = [&hsv](double sector) {
        const double k = wrap(sector + hsv.hue * 6, 6.0);
        return hsv.value * (1 - hsv.saturation * saturate(std::min(k, 4 - k)));
    };
    return {channel(5), channel(3), channel(1), alpha};
}

Hsv toHsv(const Color& color, const Hsv& before) {
    const double top = std::max({color.r, color.g, color.b});
    const double chroma = top - std::min({color.r, color.g, color.b});
    Hsv hsv{before.hue, top > 0 ? chroma / top : before.saturation, top};
    if (chroma <= 0) return hsv;
    double sector = 4 + (color.r - color.g) / chroma;
    if (top == color.g) sector = 2 + (color.b - color.r) / chroma;
    if (top == color.r) sector = (color.g - color.b) / chroma;
    hsv.hue = wrap(sector / 6, 1.0);
    return hsv;
}

}  // namespace pvj
