#include <fmt/core.h>

#include "support/pixels.hpp"

namespace pvj::test {
namespace {

constexpr const char* kStack = R"(
master: {background: "#0a0a1a"}
layers:
  - {name: a, image: landscapes/dusk.jpg, scale: 0.5, x: -0.7, fog_color: "#ff5a1a", rotation: 20}
  - {name: b, image: textures/agate.jpg, scale: 0.9, x: 1, depth: 0.5, shape: circle, aspect: 1, time_offset: 5}
  - {name: c, image: nebulae/ember.jpg, invert: true, scale: 1.6, size: 0.55, depth: 0.7, copies: 4, outer_edge: 0.15, fog_color: "#20e0ff"}
)";

double againstReference(PixelRig& rig, const ReferenceRenderer& reference, double seconds) {
    const Image fast = rig.draw(seconds);
    return psnr(fast, rig.draw(0, &reference));
}

Image rowOf(const Image& image, int row) {
    const std::ptrdiff_t rowBytes = std::ptrdiff_t{4} * image.size.width;
    const auto first = image.pixels.begin() + row * rowBytes;
    return {{image.size.width, 1}, {first, first + rowBytes}};
}

}  // namespace

TEST_CASE("the renderer agrees with the plain reference") {
    for (const char* text :
         {"master: {background: '#ffffff'}\nlayers: [{name: a, image: landscapes/dusk.jpg, scale: 0.75}]", kStack}) {
        PixelRig rig(text);
        const ReferenceRenderer reference;
        for (const double seconds : {0.0, 3.0, 37.0, -120.0}) CHECK(againstReference(rig, reference, seconds) >= 46);
    }
}

// The frame is large enough for several bands. The low layer brings its light in the first band, and the high one in a
// later band.
TEST_CASE("a frame that is drawn in bands agrees in every row, whether it is mostly filled or mostly bare") {
    const std::string lit = "glow: 1, glow_auto: 1, scale: 0.3";
    const std::string ends = fmt::format(
        "  - {{name: low, image: ff0000, y: -0.7, {0}}}\n  - {{name: high, image: 00ff00, y: 0.7, {0}}}\n", lit);
    const std::string sparse =
        "master: {background: '#204060'}\nlayers:\n"
        "  - {name: a, image: textures/ice.jpg, depth: 0.1, y: -1, aspect: 2, opacity: 0.5, copies: 8, depth_ratio: "
        "1.01}\n";
    for (const std::string& text : {kStack + ends, sparse + ends}) {
        PixelRig rig(text, {1920, 1080});
        const ReferenceRenderer reference;
        const Image right = rig.draw(0, &reference);
        const Image drawn = rig.draw(0);
        for (int row = 0; row < drawn.size.height; ++row)
            REQUIRE_MESSAGE(psnr(rowOf(drawn, row), rowOf(right, row)) >= 40, row);
    }
}

TEST_CASE("it agrees in every frame while parameters move") {
    PixelRig rig(kStack);
    const ReferenceRenderer reference;
    for (int frame = 0; frame < 20; ++frame) {
        const double wave = std::sin(frame * 0.5);
        rig.send("/layer/*/size", 0.6 + 0.2 * wave);
        rig.send("/layer/*/wobble", 0.4 - 0.3 * wave);
        rig.send("/layer/*/noise_scale", 1.2 + 0.8 * std::cos(frame * 0.7));
        rig.send("/camera/{x,z}", 0.4 * wave);
        REQUIRE(againstReference(rig, reference, kFrame) >= 46);
    }
}

TEST_CASE("it agrees at any knob position up to a noise scale of 2, crossed fades and no outer edge included") {
    PixelRig rig(
        "master: {background: '#ffffff'}\nlayers: [{name: back, image: textures/ice.jpg}, {name: a, image: "
        "landscapes/dusk.jpg, scale: 0.6}]");
    const ReferenceRenderer reference;
    const ParameterStore& store = rig.offline.show().deck().store();
    for (std::uint64_t trial = 0; trial < 40; ++trial) {
        std::string knobs;
        std::uint64_t counter = 0;
        for (const char* name : {"size", "radius", "wobble", "inner_fade", "outer_fade", "outer_edge", "fog_density",
                                 "pad", "aspect", "rotation", "invert", "shape", "blend"}) {
            const Target target = *store.resolve(std::string("/layer/a/") + name);
            const double position = static_cast<double>(randomAt(trial, ++counter) % 7) / 6;
            rig.send(store.address(target), valueAt(position, store.knob(target), Taper::Linear));
            knobs += fmt::format("{}: {}, ", name, store.number(target));
        }
        rig.send("/layer/a/noise_scale", 0.1 + static_cast<double>(trial % 5) * 0.475);
        rig.draw(1);  // So that the next frame has tight bounds on the noise.
        rig.draw(0);
        CHECK_MESSAGE(againstReference(rig, reference, 0) >= 42, knobs);
    }
}

// The reference has other noise above a noise scale of 2. But a renderer's first frame knows no bounds on the noise,
// and so leaves out no tile because of it. Later frames of the same moment do, and must look the same.
TEST_CASE("tiles that the bounds on the noise leave out or simplify make no difference, at any noise scale") {
    for (const double scale : {0.3, 3.0, 5.5, 8.0}) {
        PixelRig rig(kStack);
        rig.send("/layer/*/noise_scale", scale);
        const Image withoutBounds = rig.draw(7);
        for (int frame = 0; frame < 8; ++frame) rig.draw(0);
        CHECK_MESSAGE(psnr(withoutBounds, rig.draw(0)) >= 55, scale);
    }
}

TEST_CASE("nothing of the frame before is left where portals have gone, however much of the picture they fill") {
    for (const std::string master : {"", "bloom: 0.01"}) {
        PixelRig rig("master: {background: '#204060', " + master +
                     "}\nlayers: [{name: a, image: ff0000, shape: none, aspect: 2}]");
        for (const double scale : {2.0, 0.75, 0.2}) {
            rig.send("/layer/a/scale", scale);
            rig.draw(1);
            const Image picture = rig.draw(1);
            CHECK(isNear(pixelAt(picture, 320, 180), {255, 0, 0}));
            for (int x = 0; x < 640 && scale < 1; x += 9) {
                REQUIRE(isNear(pixelAt(picture, x, 2), {32, 64, 96}));
                REQUIRE(isNear(pixelAt(picture, x, 357), {32, 64, 96}));
            }
        }
    }
}

TEST_CASE("blend modes, picture alpha, level and blackout give the expected colours") {
    PixelRig rig("master: {background: '#4080c0'}\nlayers: [{name: a, image: '80402080'}]", {64, 36});
    const std::vector<std::pair<std::string, std::array<int, 3>>> expected{
        {"add", {128, 160, 208}}, {"screen", {112, 144, 196}}, {"multiply", {48, 80, 108}}, {"normal", {96, 96, 112}}};
    for (const auto& entry : expected) {
        rig.send("/layer/a/blend", entry.first);
        CHECK_MESSAGE(isNear(pixelAt(rig.draw(), 32, 18), entry.second), entry.first);
    }
    rig.send("/master/level", 0.5);
    CHECK(isNear(pixelAt(rig.draw(), 32, 18), {48, 48, 56}));
    rig.send("/master/blackout", 1.0);
    const Image black = rig.draw();
    CHECK(difference(black, {black.size, std::vector<std::uint8_t>(black.pixels.size())}) == 0);
}

TEST_CASE("flat colours are exact, and dither shows what lies between two dark levels") {
    PixelRig rig("master: {background: '#0a0a0a'}\nlayers: [{name: a, image: '000000', scale: 9, opacity: 0}]",
                 {64, 64});
    const auto meanRed = [&rig] {
        const Image image = rig.draw();
        double sum = 0;
        for (std::size_t at = 0; at < image.pixels.size(); at += 4) sum += image.pixels[at];
        return sum / static_cast<double>(image.size.area());
    };
    CHECK(meanRed() == 10);
    rig.send("/layer/a/opacity", 0.05);
    CHECK(Range{9.3, 9.7}.contains(meanRed()));
    for (int level = 0; level < 256; level += 5) {
        rig.send("/layer/a/opacity", 0.0);
        rig.send("/master/background", Color{level / 255.0, 0, 0, 1});
        REQUIRE(meanRed() == level);
    }
}

TEST_CASE("trails add no noise where there is no trail") {
    PixelRig rig("master: {trails: 0.5, brightness: 0.5}\nlayers: [{name: a, image: 'c8642d', scale: 9}]", {64, 64});
    rig.draw(kFrame);
    const Image withTrails = rig.draw(kFrame);
    rig.send("/master/trails", 0.0);
    CHECK(difference(withTrails, rig.draw(kFrame)) == 0);
}

}  // namespace pvj::test
