#pragma once

#include "base/color.hpp"

namespace pvj {

/// A colour in Björn Ottosson's Oklab space, in which equal steps look equally large, and a straight line keeps its
/// hue.
struct Oklab {
    double lightness = 0;  ///< From 0 for black to 1 for white.
    double a = 0, b = 0;   ///< Towards red, and towards yellow.

    /// `hue` is in degrees: red is near 30, yellow 110, green 140 and blue 265.
    static Oklab polar(double lightness, double chroma, double hue);
    /// 0 for grey, and about 0.3 for the most vivid colours of sRGB.
    double chroma() const;
    double hue() const;
};

/// From one of sRGB's code values to linear light, both from 0 to 1.
double lightOfCode(double code);
Oklab toOklab(const Color& color);
/// A colour that sRGB cannot show is clipped.
Color toColor(const Oklab& color);
Oklab mix(const Oklab& from, const Oklab& to, double amount);

/// The largest chroma that sRGB can show at that lightness and hue.
double mostChroma(double lightness, double hue);
/// The lightness at which a hue can be most vivid. It is low for blue, and high for yellow.
double lightnessOfPureHue(double hue);
/// From one hue to another by the shorter way, from -180 to 180 degrees.
double hueStep(double from, double to);

}  // namespace pvj
