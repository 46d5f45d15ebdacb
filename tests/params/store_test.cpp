#include "formats/loading.hpp"
#include "params/pattern.hpp"
#include "support/rig.hpp"

namespace pvj::test {

TEST_CASE("layer defaults are those of the format") {
    const ShowRig rig("layers: [{name: a, image: a.jpg}]");
    const std::vector<std::pair<std::string, double>> defaults{
        {"size", 0.8},        {"radius", 0.25},     {"wobble", 0.35},   {"noise_scale", 1}, {"inner_fade", -0.08},
        {"outer_fade", 0.04}, {"outer_edge", 0.35}, {"fog_density", 1}, {"pad", 0.5},       {"speed", 1},
        {"scale", 1},         {"opacity", 1},       {"visible", 1},     {"copies", 1},      {"depth_ratio", 1.38},
        {"time_step", 3},     {"item", 1},          {"invert", 0},      {"aspect", 1.5}};
    for (const auto& entry : defaults) CHECK_MESSAGE(rig["/layer/a/" + entry.first] == entry.second, entry.first);
}

TEST_CASE("slots and the selection stand for layers; values are clamped and NaN is dropped") {
    ShowRig rig("layers: [{name: Moon, image: a.jpg}, {name: gate, image: a.jpg}]");
    rig.send("/slot/2/opacity", -3.0);
    rig.send("/selection/next");
    rig.send("/selected/wobble", 1e9);
    rig.send("/layer/MOON/size", std::nan(""));
    CHECK(rig["/layer/gate/opacity"] == 0);
    CHECK(rig["/layer/gate/wobble"] == 10);
    CHECK(rig["/slot/1/size"] == 0.8);
    CHECK_FALSE(rig.show.resolve("/slot/3/size"));
    rig.send("/selection/next");
    CHECK(rig["/selection/slot"] == 1);
}

TEST_CASE("a section of an address is a whole word") {
    std::string text = "layers:\n";
    for (int layer = 0; layer < 12; ++layer) text += "- {image: a.jpg}\n";
    const ShowRig rig(text);
    for (const char* address : {"/selected0/opacity", "/selectedopacity", "/slot1/opacity", "/slot/1x/opacity"}) {
        CHECK_MESSAGE(!rig.show.resolve(address), address);
        CHECK_MESSAGE(rig.show.match(address).empty(), address);
    }
}

TEST_CASE("--set takes the word for automatic, as files and OSC do") {
    ShowRig rig("layers: [{name: a, image: a.jpg, aspect: 3}]");
    sendSettings(readOverrides({"/layer/a/aspect=auto"}, rig.show), rig.show, rig.show);
    rig.run(2);
    CHECK(rig.portal().values["aspect"] == 1.5);
}

TEST_CASE("a hue set on black is still there when the colour brightens") {
    ShowRig rig("layers: [{name: a, image: a.jpg}]");
    rig.send("/layer/a/fog_color/hue", 1.0 / 3);
    rig.send("/layer/a/fog_color/value", 1.0);
    rig.send("/layer/a/fog_color/b", 0.2);
    CHECK(toHex(std::get<Color>(rig.show.portable(rig.target("/layer/a/fog_color")))) == "#00ff33");
}

TEST_CASE("OSC patterns match whole parts") {
    for (const char* pattern :
         {"/layer/*/wobble", "/layer/g?te/w*", "/l[a-c]yer/{moon,gate}/wobble", "/layer/[!x]ate/*e", "/*/*/*"}) {
        CHECK_MESSAGE(matchesPattern(pattern, "/layer/gate/wobble"), pattern);
    }
    for (const char* pattern : {"/layer/*", "/layer/gate/wob", "/*/wobble", "/layer?gate/wobble",
                                "/layer/{gate/wobble}", "/layer/[gate/wobble"}) {
        CHECK_MESSAGE(!matchesPattern(pattern, "/layer/gate/wobble"), pattern);
    }
}

TEST_CASE("a pattern that would make a backtracking matcher run for years ends") {
    std::string pattern = "/";
    for (int repeat = 0; repeat < 100; ++repeat) pattern += "*a";
    CHECK_FALSE(matchesPattern(pattern + "b", "/" + std::string(200, 'a')));
}

TEST_CASE("a pattern names each parameter once, whatever its aliases") {
    const ShowRig rig("layers: [{name: a, image: a.jpg}, {name: b, image: a.jpg}]");
    CHECK(rig.show.match("/*/*/next").size() == 2);
    CHECK(rig.show.match("/selected/{x,y}").size() == 2);
    CHECK(rig.show.match("/layer/*/fog_color/hue").size() == 2);
}

}  // namespace pvj::test
