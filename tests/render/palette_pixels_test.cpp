#include <fmt/core.h>

#include "support/pixels.hpp"

namespace pvj::test {
namespace {

constexpr Size kSmall{160, 90};
constexpr const char* kSkin = "c68a66ff";

Oklab oklabAt(const Image& image, int x, int y) {
    const auto [red, green, blue] = pixelAt(image, x, y);
    return toOklab({red / 255.0, green / 255.0, blue / 255.0, 1});
}

/// A harmony of blues is put in place, as the autopilot would from a picture of the sea.
Oklab colorUnderHarmony(const char* color, double natural) {
    PixelRig rig(fmt::format("master: {{natural: {}}}\nautopilot: {{on: true, harmony: 96}}\n"
                             "layers: [{{name: a, image: {}, shape: none}}]",
                             natural, color),
                 kSmall);
    ShowState state = rig.offline.show().capture();
    state.palette.harmony = {{0, 0, 0, 1}, {0, 0.1, 0.6, 1}, {0, 0.5, 1, 1}, {0.4, 0.9, 1, 1}, {1, 1, 1, 1}};
    state.palette.shares.clear();
    rig.offline.show() = Show(state);
    return oklabAt(rig.draw(), 80, 45);
}

}  // namespace

TEST_CASE("red and white holds for pictures, glow, fog and generators, and keeps their lightness") {
    PixelRig rig(R"(
palettes: {club: ['#000000', '#e01030', '#ffffff']}
palette: {beats: 0}
layers:
- {name: a, image: landscapes/aurora.jpg, scale: 0.6, glow: 1, glow_color: '#00ff40', fog_color: '#0040ff'}
- {name: b, image: plain, depth: 2, scale: 4, shape: none, inputs: {color: '#2070b0'}})",
                 kSmall);
    const Image own = rig.draw();
    rig.send("/palette/current", std::string("club"));
    const Image painted = rig.draw();
    const double red = toOklab(parseColor("#e01030").value()).hue();
    int vivid = 0, ofOtherHue = 0;
    double lightnessGap = 0;
    for (int y = 0; y < kSmall.height; ++y) {
        for (int x = 0; x < kSmall.width; ++x) {
            const Oklab color = oklabAt(painted, x, y);
            lightnessGap += std::abs(color.lightness - oklabAt(own, x, y).lightness);
            if (color.chroma() < 0.05) continue;
            ++vivid;
            if (std::abs(hueStep(red, color.hue())) > 8) ++ofOtherHue;
        }
    }
    CHECK(vivid > kSmall.area() / 2);
    CHECK(ofOtherHue == 0);
    CHECK(lightnessGap / static_cast<double>(kSmall.area()) < 0.03);
}

TEST_CASE("a harmony leaves skin alone in a natural look, and colours it in any other") {
    const Oklab skin = toOklab(parseColor(std::string("#") + kSkin).value());
    const Oklab natural = colorUnderHarmony(kSkin, 1);
    CHECK(std::hypot(natural.a - skin.a, natural.b - skin.b) < 0.01);
    CHECK(std::abs(hueStep(skin.hue(), colorUnderHarmony(kSkin, 0).hue())) > 90);
}

TEST_CASE("a vivid red is no skin however dim it is, and a dark face is") {
    for (const char* red : {"ff2000ff", "701000ff", "300600ff"}) CHECK(colorUnderHarmony(red, 1).b < 0);
    CHECK(colorUnderHarmony("5c3824ff", 1).b > 0.03);
}

TEST_CASE("a mirror shows the left half on both sides") {
    PixelRig rig("master: {mirror: left}\nlayers: [{name: a, image: landscapes/aurora.jpg, shape: none}]", kSmall);
    const Image mirrored = rig.draw();
    rig.send("/master/mirror", 0.0);
    const Image plain = rig.draw();
    for (int x = 0; x < kSmall.width / 2; x += 7) {
        CHECK(isNear(pixelAt(mirrored, x, 30), pixelAt(plain, x, 30), 2));
        CHECK(isNear(pixelAt(mirrored, kSmall.width - 1 - x, 30), pixelAt(plain, x, 30), 2));
    }
}

}  // namespace pvj::test
