#include "show/palette/palette_making.hpp"

#include "base/math.hpp"
#include "base/oklab.hpp"

namespace pvj {
namespace {

/// Orange, yellow and lime turn into brown and olive as they get darker.
constexpr Range kHuesThatGoMuddy{32, 150};
constexpr double kBlueHue = 265;
/// In degrees. Hues that are farther apart would pass through grey, or through a whole rainbow.
constexpr double kWidestHarmony = 115;

/// The nearest hue that is still a clear colour when it is dark.
double hueForShadows(double hue) {
    constexpr double kYellow = 105;
    hue = wrap(hue, 360);
    if (!kHuesThatGoMuddy.contains(hue)) return hue;
    return hue < kYellow ? kHuesThatGoMuddy.low : kHuesThatGoMuddy.high;
}

/// Rounded as a file rounds it.
Color vividColor(double lightness, double hue, double chromaLimit = 1) {
    const double chroma = std::min(0.95 * mostChroma(lightness, hue), chromaLimit);
    return parseColor(toHex(toColor(Oklab::polar(lightness, chroma, hue)))).value();
}

/// What the flash limiter watches besides luminance, from 0 to 1.
double saturatedRedOf(const Color& color) {
    return lightOfCode(color.r) - lightOfCode(color.g) - lightOfCode(color.b);
}

/// The two hues of a harmony, in degrees.
struct HarmonyHues {
    double dark = 0, light = 0;
};

// They are the picture's leading hue, and its second or else a neighbour. The one that is darker by nature takes the
// middle tones, and the other the lights.
HarmonyHues huesOfHarmony(const std::vector<Color>& main, std::uint64_t random) {
    const double leading = toOklab(main.front()).hue();
    const double toNeighbour = (random % 2 == 0 ? 1 : -1) * static_cast<double>(25 + random / 2 % 50);
    const double toSecond = main.size() > 1 ? hueStep(leading, toOklab(main[1]).hue()) : toNeighbour;
    const double second = leading + std::clamp(toSecond, -kWidestHarmony, kWidestHarmony);

    const bool leadsInShadows = lightnessOfPureHue(leading) < lightnessOfPureHue(second);
    const double dark = hueForShadows(leadsInShadows ? leading : second);
    return {.dark = dark, .light = dark + 0.8 * hueStep(dark, leadsInShadows ? second : leading)};
}

double towardsBlue(double hue, double degrees) {
    return hue + std::clamp(hueStep(hue, kBlueHue), -degrees, degrees);
}

/// The middle tones turn towards blue, and the lights get lighter, until each has no more saturated red than it may.
std::vector<Color> colorsOfHarmony(HarmonyHues hues, double cooling, double redInMiddle, double redInLights) {
    constexpr double kMiddleLightness = 0.54;
    while (saturatedRedOf(vividColor(kMiddleLightness, hues.dark)) > redInMiddle) hues.dark = towardsBlue(hues.dark, 2);
    double lightness = std::clamp(lightnessOfPureHue(hues.light), 0.74, 0.86);
    while (saturatedRedOf(vividColor(lightness, hues.light)) > redInLights) lightness += 0.01;
    return {Color{}, vividColor(0.27, towardsBlue(hues.dark, cooling)), vividColor(kMiddleLightness, hues.dark),
            vividColor(lightness, hues.light), vividColor(0.98, hues.light, 0.04)};
}

}  // namespace

// Nobody has chosen these colours, so they must be safe. With pure red in its middle tones, a palette would turn each
// pulse of light into two red flashes, one on the way up and one on the way down. So a warm picture gives warm lights
// over violet or, for some golden ones, over teal.
std::vector<Color> harmonyOf(const PictureColors& picture, std::uint64_t random) {
    constexpr double kRedInMiddle = 0.02, kRedInLights = 0.05;
    constexpr Range kGoldenHues{55, 110};
    constexpr double kTealHue = 220;
    if (picture.main.empty()) return {};
    HarmonyHues hues = huesOfHarmony(picture.main, random);
    if (kGoldenHues.contains(wrap(hues.light, 360)) && random / 7 % 3 == 0) hues.dark = kTealHue;
    return colorsOfHarmony(hues, 10 + static_cast<double>(random / 100 % 60), kRedInMiddle, kRedInLights);
}

std::vector<Color> paletteOf(const PictureColors& picture) {
    if (!picture.isFlat && !picture.main.empty()) return colorsOfHarmony(huesOfHarmony(picture.main, 0), 20, 1, 1);
    std::vector<Color> colors{Color{}, Color{1, 1, 1, 1}};
    for (const Color& color : picture.main) colors.push_back(parseColor(toHex(color)).value());
    std::ranges::sort(colors, {}, [](const Color& color) { return toOklab(color).lightness; });
    return colors;
}

}  // namespace pvj
