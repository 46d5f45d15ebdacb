#include <fmt/core.h>

#include "support/pixels.hpp"

namespace pvj::test {
namespace {

double agreement(PixelRig& rig, const ReferenceRenderer& reference) {
    rig.draw(1);  // So that the next frames have tight bounds on the noise.
    rig.draw(0);
    const Image fast = rig.draw(0);
    return psnr(fast, rig.draw(0, &reference));
}

/// Of one channel, over the whole picture, in linear light.
double lightIn(const Image& image, std::size_t channel = 0) {
    double sum = 0;
    for (std::size_t at = channel; at < image.pixels.size(); at += 4) sum += std::pow(image.pixels[at] / 255.0, 2);
    return sum;
}

/// A disc whose edge crosses the middle row of a 640x360 picture at x = 410.
std::string disc(const std::string& keys) {
    return "{name: a, shape: circle, aspect: 1, size: 0.5, pad: 1, wobble: 0, inner_fade: 0, outer_fade: 0, "
           "fog_density: 0, " +
           keys + "}";
}

}  // namespace

TEST_CASE("each term of light, depth and shape agrees with the plain reference") {
    for (const char* keys :
         {"glow: 1.5, glow_color: '#20e0ff'", "glow: 1, glow_auto: 1, hue: 70, brightness: 0.4", "shadow: 0.8",
          "shape: polygon, sides: 3, rotation: 20", "shape: star, sides: 11, star_waist: 0.3, invert: true, glow: 1",
          "shape: mask, mask: {text: Go}, wobble: 0.05, glow: 1, shadow: 0.5",
          "shape: mask, mask: {text: Go}, invert: true, outer_edge: 0.1", "shape: none, fit: contain, rotation: 10",
          "zoom: 0.6, pan_x: 0.4, pan_y: -0.7", "drift: 1", "clean_edge: true, fog_density: 0.3, fog_color: '#ff0000'",
          "glow: 2, blend: add, opacity: 0.6"}) {
        PixelRig rig(
            fmt::format("master: {{background: '#304050'}}\nlayers: [{{name: back, image: textures/ice.jpg}}, "
                        "{{name: a, image: landscapes/dusk.jpg, scale: 0.7, {}}}]",
                        keys));
        CHECK_MESSAGE(agreement(rig, ReferenceRenderer()) >= 46, std::string(keys));
    }
}

TEST_CASE("so does a lit tunnel with haze, focus, roll and bend") {
    PixelRig rig(R"(
master: {haze: 0.5, haze_color: "#203060"}
camera: {roll: 25, bend_x: 0.6, focus: 2}
layers:
  - {name: c, image: nebulae/ember.jpg, invert: true, scale: 1.6, size: 0.55, copies: 4, glow: 1, shadow: 0.6}
)");
    const ReferenceRenderer reference;
    CHECK(agreement(rig, reference) >= 46);
    // The renderer's blur is only close to the reference's Gaussian.
    rig.send("/camera/blur", 0.8);
    CHECK(agreement(rig, reference) >= 40);
}

TEST_CASE("no tile cuts off a shape or its light, at any knob position") {
    PixelRig rig(
        "master: {background: '#606060'}\nlayers: [{name: back, image: textures/ice.jpg}, {name: a, image: "
        "landscapes/dusk.jpg, scale: 0.6, shape: mask, mask: {text: A&}}, {name: top, image: '00000020', scale: 9}]",
        {320, 180});
    const ReferenceRenderer reference;
    const ParameterStore& store = rig.offline.show().deck().store();
    for (std::uint64_t trial = 0; trial < 48; ++trial) {
        std::string knobs;
        std::uint64_t counter = 0;
        for (const char* name :
             {"size",   "wobble",       "inner_fade", "outer_fade", "outer_edge", "fog_density", "pad",
              "aspect", "rotation",     "invert",     "sides",      "star_waist", "glow",        "glow_width",
              "shadow", "shadow_width", "clean_edge", "zoom",       "pan_x",      "fit"}) {
            const Target target = *store.resolve(std::string("/layer/a/") + name);
            const double position = static_cast<double>(randomAt(trial, ++counter) % 7) / 6;
            rig.send(store.address(target), valueAt(position, store.knob(target), store.spec(target).taper));
            knobs += fmt::format("{}: {}, ", name, store.number(target));
        }
        rig.send("/layer/a/shape", static_cast<double>(trial % 6));
        CHECK_MESSAGE(agreement(rig, reference) >= 42, knobs, "shape ", trial % 6);
    }
}

TEST_CASE("a clean edge has no trace of the fog's colour") {
    PixelRig rig(
        "layers: [{name: a, image: '00ff00', scale: 0.7, fog_density: 0, fog_color: '#ff0000', "
        "inner_fade: -0.01, outer_fade: 0.01}]");
    CHECK(lightIn(rig.draw()) > 10);
    rig.send("/layer/a/clean_edge", 1.0);
    CHECK(lightIn(rig.draw()) == 0);
}

TEST_CASE("a glow burns at the edge, lights the picture beside it, and can take the picture's colour") {
    PixelRig rig("layers: [" + disc("image: '20c040', brightness: 0.2, glow_color: '#ff8080'") + "]");
    const Image unlit = rig.draw();
    rig.send("/layer/a/glow", 1.0);
    const Image lit = rig.draw();
    CHECK(pixelAt(lit, 410, 180)[0] > 150);
    CHECK(pixelAt(lit, 395, 180)[1] > pixelAt(unlit, 395, 180)[1] + 15);
    CHECK(pixelAt(lit, 320, 180) == pixelAt(unlit, 320, 180));
    CHECK(pixelAt(lit, 500, 180) == std::array{0, 0, 0});

    CHECK(pixelAt(lit, 418, 180)[0] > pixelAt(lit, 418, 180)[1]);
    rig.send("/layer/a/glow_auto", 1.0);
    const std::array halo = pixelAt(rig.draw(), 418, 180);
    CHECK(halo[1] > 2 * halo[0]);
}

TEST_CASE("a line finer than a pixel keeps its light as it moves") {
    PixelRig rig(
        "master: {bloom: 0.5}\nlayers: [{name: a, image: '000000', size: 0.5, radius: 0, wobble: 0, speed: 0, "
        "fog_density: 0, glow: 2, glow_width: 0.001}]");
    std::vector<double> lights;
    for (int step = 0; step < 10; ++step) {
        rig.send("/layer/a/{x,y}", step * 0.1 / 180);
        lights.push_back(lightIn(rig.draw()));
    }
    const auto [least, most] = std::ranges::minmax(lights);
    CHECK(least > 100);
    CHECK(most / least < 1.05);
}

TEST_CASE("a shadow darkens what lies just behind the edge, and nothing else") {
    PixelRig rig("master: {background: '#c0c0c0'}\nlayers: [" + disc("image: '808080', shadow: 1") + "]");
    const Image image = rig.draw();
    CHECK(isNear(pixelAt(image, 400, 180), {128, 128, 128}));
    CHECK(pixelAt(image, 414, 180)[0] < 60);
    CHECK(pixelAt(image, 440, 180)[0] > pixelAt(image, 420, 180)[0]);
    CHECK(isNear(pixelAt(image, 500, 180), {192, 192, 192}));
}

TEST_CASE("bloom and rays spread only bright parts, and black stays black") {
    PixelRig rig("layers: [" + disc("image: 'ffffff', scale: 0.2") + "]");
    for (const char* address : {"/master/bloom", "/master/rays"}) {
        INFO(std::string(address));
        rig.send("/master/{bloom,rays}", 0.0);
        rig.send("/layer/a/brightness", 0.4);
        const Image dim = rig.draw();
        rig.send(address, 1.0);
        CHECK(psnr(dim, rig.draw()) > 55);
        rig.send("/layer/a/brightness", 1.0);
        const Image bright = rig.draw();
        CHECK(pixelAt(bright, 348, 180)[0] > 30);
        CHECK(pixelAt(bright, 2, 2) == std::array{0, 0, 0});
    }
}

TEST_CASE("the fall of the bloom has no steps") {
    PixelRig rig("master: {bloom: 1}\nlayers: [" + disc("image: 'ffffff'") + "]");
    const Image image = rig.draw();
    const auto redAt = [&image](int x) { return pixelAt(image, x, 180)[0]; };
    CHECK(redAt(430) > 50);
    // Each pixel lies between its neighbours, give or take the dither.
    for (int x = 420; x < 639; ++x) REQUIRE(std::abs((redAt(x - 1) + redAt(x + 1)) / 2.0 - redAt(x)) <= 1.5);
}

TEST_CASE("an overlay stands on top, untouched by the camera and the master's effects, but not by its level") {
    PixelRig rig(R"(
layers:
  - {name: logo, image: "ff8040", shape: none, aspect: 1, overlay: true, scale: 0.25, x: 1}
  - {name: wall, image: "ffffff", scale: 9}
)");
    const auto checkLogo = [&rig](std::array<int, 3> color) {
        const Image image = rig.draw(kFrame);
        for (const int x : {456, 500, 543}) CHECK(isNear(pixelAt(image, x, 137), color));
    };
    checkLogo({255, 128, 64});
    for (const char* address : {"/camera/{x,z,bend_x,blur}", "/master/{bloom,rays,haze,trails,saturation}"})
        rig.send(address, 0.4);
    rig.send("/camera/roll", 40.0);
    rig.send("/master/hue", 40.0);
    checkLogo({255, 128, 64});
    rig.send("/master/level", 0.5);
    checkLogo({128, 64, 32});
}

TEST_CASE("glow and shadow go on past the pad, as they would with more room") {
    for (const std::string light : {"glow: 2, glow_width: 0.05", "shadow: 1, shadow_width: 2",
                                    "glow: 2, glow_width: 0.05, shape: star, rotation: 20"}) {
        INFO(light);
        const auto setWith = [&light](const std::string& pad) {
            return fmt::format(
                "master: {{background: '#404060'}}\nlayers: [{{name: a, image: 'ff8000', scale: 0.3, size: 0.6, "
                "wobble: 0.2, fog_density: 0, clean_edge: true, pad: {}, {}}}]",
                pad, light);
        };
        const Image roomy = PixelRig(setWith("5"), {320, 180}).draw();
        PixelRig tight(setWith("0.1"), {320, 180});
        CHECK_FALSE(isNear(pixelAt(roomy, 160, 58), {0x40, 0x40, 0x60}, 4));
        CHECK(psnr(tight.draw(), roomy) > 55);
    }
}

}  // namespace pvj::test
