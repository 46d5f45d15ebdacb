#include "formats/mapping/binding_writer.hpp"
#include "formats/mapping/mapping_file.hpp"
#include "support/control_rig.hpp"

namespace pvj::test {
namespace {

struct DeskRig : ControlRig {
    using ControlRig::ControlRig;

    void set(std::size_t channel, int value) {
        levels.at(channel - 1) = static_cast<std::uint8_t>(value);
        handle(DmxEvent{.levels = levels, .isFirst = !std::exchange(hasSent, true), .time = now});
    }

    double valueOf(const std::string& address) const { return show.number(show.resolve(address).value()); }

    std::vector<std::uint8_t> levels = std::vector<std::uint8_t>(512);
    bool hasSent = false;
};

}  // namespace

TEST_CASE("a desk's first packet sets the values and presses nothing, and then only what moves counts") {
    DeskRig rig(
        "{dmx: 1, to: /layer/a/opacity}, {dmx16: 511, to: /layer/b/opacity}, {dmx: 2, to: /master/blackout, mode: "
        "toggle}");
    rig.levels[1] = 255;
    rig.set(1, 51);
    CHECK(rig.valueOf("/layer/a/opacity") == doctest::Approx(0.2));
    CHECK(rig.valueOf("/layer/b/opacity") == 0);
    CHECK(rig.show.number("/master/blackout") == 0);
    CHECK(rig.controller.recentControls().size() == 3);

    rig.osc("/layer/a/opacity", {0.9});
    rig.set(511, 128);
    rig.set(512, 1);
    CHECK(rig.valueOf("/layer/a/opacity") == doctest::Approx(0.9));
    CHECK(rig.valueOf("/layer/b/opacity") == doctest::Approx(32769.0 / 65535).epsilon(1e-7));
    for (const int value : {0, 200, 210}) rig.set(2, value);
    CHECK(rig.show.number("/master/blackout") == 1);
}

TEST_CASE("a desk's channel is learned, and is saved as it is written") {
    DeskRig rig("");
    REQUIRE(rig.controller.learn("/master/blackout", rig.show));
    rig.set(1, 255);
    rig.frames(2);
    CHECK(rig.learned().bindings.empty());
    rig.set(40, 255);
    rig.frames(0.5);
    REQUIRE(rig.learned().bindings.size() == 1);
    CHECK(yaml::write(bindingNode(rig.learned().bindings[0])) == "{dmx: 40, to: /master/blackout}");
    for (const int value : {200, 0}) {
        rig.set(40, value);
        CHECK(rig.show.number("/master/blackout") == (value > 0 ? 1 : 0));
    }
}

TEST_CASE("the shipped chart plays what it says, and a desk at rest chooses nothing") {
    Diagnostics diagnostics;
    const Mapping chart = loadMapping(dataFolder() / "mappings/desk.yaml", nullptr, diagnostics);
    REQUIRE(allProblems(diagnostics) == "");
    DeskRig rig("", {chart}, "Knobs", R"(playlists: {p: [a.jpg], q: [b.jpg]}
acts: {one: {playlist: p}, two: {playlist: q}}
layers: [{name: a, playlist: act}]
rack: [invert, flash]
scenes: {x: {values: {}}, y: {values: {}}, z: {values: {}}}
)");
    rig.osc("/scene/recall", {2.0});
    rig.osc("/act/start", {2.0});
    rig.osc("/palette/choose", {std::string("ice")});
    rig.frames(1);
    rig.set(1, 255);
    rig.frames(1);
    const auto numbers = [&rig](std::initializer_list<const char*> addresses) {
        std::vector<double> values;
        for (const char* address : addresses) values.push_back(rig.valueOf(address));
        return values;
    };
    const auto palette = [&rig] { return rig.show.portable(rig.show.resolve("/palette/current").value()); };
    CHECK(numbers({"/master/level", "/master/lights", "/scene/current", "/act/current"}) ==
          std::vector<double>{1, 1, 2, 2});
    CHECK(palette() == Value("ice"));

    for (const auto& [channel, value] :
         std::map<std::size_t, int>{{2, 128}, {3, 1}, {4, 3}, {5, 1}, {13, 255}, {15, 255}, {24, 255}})
        rig.set(channel, value);
    rig.frames(1);
    CHECK(numbers({"/master/blackout", "/act/current", "/scene/current", "/macro/8", "/rack/flash/mix",
                   "/master/lights"}) == std::vector<double>{1, 1, 3, 1, 1, 0});
    CHECK(palette() == Value("none"));
    rig.set(4, 200);
    rig.frames(1);
    CHECK(rig.show.number("/scene/current") == 3);
}

}  // namespace pvj::test
