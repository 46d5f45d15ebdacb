#include "support/pixels.hpp"

namespace pvj::test {
namespace {

constexpr const char* kLitLook = R"(
master: {bloom: 0.6, hue: 40, level: 0.8}
layers:
  - {name: a, image: moon.jpg, glow: 1, scale: 0.7}
  - {name: logo, image: ff0000, overlay: true, shape: none, scale: 0.1, x: -1.4}
)";

void prepareOtherLook(PixelRig& rig, const std::string& prefix) {
    rig.send(prefix + "/master/background", "#203060");
    rig.send(prefix + "/master/bloom", 0.0);
    rig.send(prefix + "/master/hue", 0.0);
    rig.send(prefix + "/layer/a/x", 0.6);
}

TEST_CASE("a dissolve is the two finished pictures mixed in sRGB, and every transition starts and ends on them") {
    const Image first = PixelRig(kLitLook).draw();
    const Image second = [] {
        PixelRig alone(kLitLook);
        prepareOtherLook(alone, "");
        return alone.draw();
    }();
    PixelRig rig(kLitLook);
    rig.send("/cue/on", 1.0);
    prepareOtherLook(rig, "/cue");
    CHECK(difference(rig.draw(), first) == 0);

    Image expected = first;
    for (std::size_t at = 0; at < expected.pixels.size(); ++at)
        expected.pixels[at] = static_cast<std::uint8_t>(std::lround(0.7 * first.pixels[at] + 0.3 * second.pixels[at]));
    rig.send("/mix/fader", 0.3);
    CHECK(difference(rig.draw(), expected) < 1);

    for (const std::string& transition : rig.offline.show().spec({GlobalKey("/mix/transition").index}).choices) {
        INFO(transition);
        rig.send("/mix/fader", 0.0);
        rig.send("/mix/transition", transition);
        rig.draw();
        rig.send("/mix/fader", 0.001);
        CHECK(difference(rig.draw(), first) < 1.5);
        rig.send("/mix/fader", 0.5);
        CHECK(isNear(pixelAt(rig.draw(), 68, 180), {204, 0, 0}));
        rig.send("/mix/fader", 0.999);
        CHECK(difference(rig.draw(), second) < 1.5);
    }
    CHECK(rig.log.warnings().empty());
}

TEST_CASE("every shipped transition is a choice of the mix") {
    const std::vector<std::string>& choices = ParamTable::globals().specs()[GlobalKey("/mix/transition").index].choices;
    for (const auto& entry : std::filesystem::directory_iterator(dataFolder() / "shaders/transitions"))
        CHECK(std::ranges::count(choices, entry.path().stem().string()) == 1);
}

TEST_CASE("a trail stays with its look through a mix and after the two change places") {
    const std::string set = "master: {trails: 1}\nlayers: [{name: a, image: ffffff, shape: none, scale: 0.2}]";
    PixelRig rig(set);
    rig.send("/cue/on", 1.0);
    rig.send("/mix/fader", 0.5);
    rig.draw();
    rig.send("/cue/layer/a/x", 1.0);
    rig.send("/layer/a/visible", 0.0);
    rig.draw(kFrame);
    rig.send("/mix/fader", 1.0);
    CHECK(pixelAt(rig.draw(kFrame), 320, 180)[0] > 240);
}

TEST_CASE("see-through looks mix with their alpha") {
    PixelRig rig("master: {background: '#00000000'}\nlayers: [{name: a, image: ff0000, shape: none, scale: 0.2}]");
    rig.send("/cue/on", 1.0);
    rig.send("/cue/layer/a/x", 1.0);
    rig.send("/mix/fader", 0.25);
    const Image image = rig.draw();
    const auto alphaAt = [&image](std::size_t x) { return image.pixels[(std::size_t{180} * 640 + x) * 4 + 3]; };
    CHECK(alphaAt(10) == 0);
    CHECK(alphaAt(320) == 191);
    CHECK(alphaAt(500) == 64);
    CHECK(isNear(pixelAt(image, 500, 180), {255, 0, 0}, 4));
}

}  // namespace
}  // namespace pvj::test
