#include "base/oklab.hpp"

#include <array>

#include "base/math.hpp"

namespace pvj {
namespace {

double codeOfLight(double light) {
    return light <= 0.0031308 ? light * 12.92 : 1.055 * std::pow(light, 1 / 2.4) - 0.055;
}

/// Red, green and blue, which lie outside 0 to 1 for a colour that sRGB cannot show.
std::array<double, 3> lightsOf(const Oklab& color) {
    const auto cubed = [](double root) { return root * root * root; };
    const double l = cubed(color.lightness + 0.3963377774 * color.a + 0.2158037573 * color.b);
    const double m = cubed(color.lightness - 0.1055613458 * color.a - 0.0638541728 * color.b);
    const double s = cubed(color.lightness - 0.0894841775 * color.a - 1.2914855480 * color.b);
    return {4.0767416621 * l - 3.3077115913 * m + 0.2309699292 * s,
            -1.2684380046 * l + 2.6097574011 * m - 0.3413193965 * s,
            -0.0041960863 * l - 0.7034186147 * m + 1.7076147010 * s};
}

}  // namespace

double lightOfCode(double code) {
    return code <= 0.04045 ? code / 12.92 : std::pow((code + 0.055) / 1.055, 2.4);
}

Oklab Oklab::polar(double lightness, double chroma, double hue) {
    const Point point = turned({chroma, 0}, hue);
    return {.lightness = lightness, .a = point.x, .b = point.y};
}

double Oklab::chroma() const {
    return std::hypot(a, b);
}

double Oklab::hue() const {
    return wrap(std::atan2(b, a) * 360 / kTurn, 360);
}

Oklab toOklab(const Color& color) {
    const double red = lightOfCode(color.r);
    const double green = lightOfCode(color.g);
    const double blue = lightOfCode(color.b);
    const double l = std::cbrt(0.4122214708 * red + 0.5363325363 * green + 0.0514459929 * blue);
    const double m = std::cbrt(0.2119034982 * red + 0.6806995451 * green + 0.1073969566 * blue);
    const double s = std::cbrt(0.0883024619 * red + 0.2817188376 * green + 0.6299787005 * blue);
    return {.lightness = 0.2104542553 * l + 0.7936177850 * m - 0.0040720468 * s,
            .a = 1.9779984951 * l - 2.4285922050 * m + 0.4505937099 * s,
            .b = 0.0259040371 * l + 0.7827717662 * m - 0.8086757660 * s};
}

Color toColor(const Oklab& color) {
    const auto [red, green, blue] = lightsOf(color);
    return {codeOfLight(saturate(red)), codeOfLight(saturate(green)), codeOfLight(saturate(blue)), 1};
}

Oklab mix(const Oklab& from, const Oklab& to, double amount) {
    return {.lightness = std::lerp(from.lightness, to.lightness, amount),
            .a = std::lerp(from.a, to.a, amount),
            .b = std::lerp(from.b, to.b, amount)};
}

// The range that holds the answer is halved until it is finer than a step of 8 bits.
double mostChroma(double lightness, double hue) {
    constexpr int kHalvings = 12;
    Range range{0, 0.4};
    for (int halving = 0; halving < kHalvings; ++halving) {
        const double middle = (range.low + range.high) / 2;
        const auto [least, most] = std::ranges::minmax(lightsOf(Oklab::polar(lightness, middle, hue)));
        (least >= 0 && most <= 1 ? range.low : range.high) = middle;
    }
    return range.low;
}

double lightnessOfPureHue(double hue) {
    double best = 0;
    for (int percent = 40; percent < 100; ++percent) {
        if (mostChroma(percent / 100.0, hue) > mostChroma(best, hue)) best = percent / 100.0;
    }
    return best;
}

double hueStep(double from, double to) {
    return std::remainder(to - from, 360);
}

}  // namespace pvj
