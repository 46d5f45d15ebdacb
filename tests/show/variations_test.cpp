#include "show/set/variations.hpp"

#include <fmt/core.h>

#include "formats/set/looks.hpp"
#include "support/performance_rig.hpp"

namespace pvj::test {
namespace {

constexpr const char* kVaried = R"(
layers: [{name: a, image: own.jpg, rotation: 5}]
vary:
  place: [{/layer/a/x: -1}, {/layer/a/x: 1, /layer/a/y: 0.5}, {}]
  /layer/a/rotation: [10, 40]
  /layer/a/shape: [circle, star]
)";

std::vector<double> variedNumbers(const PerformanceRig& rig) {
    return {rig["/layer/a/x"], rig["/layer/a/y"], rig["/layer/a/rotation"], rig["/layer/a/shape"]};
}

void varyOnce(PerformanceRig& rig) {
    rig.send("/master/vary");
    rig.run(4);
}

}  // namespace

TEST_CASE("each press of Vary gives another layout, and variation 0 is the look as written") {
    PerformanceRig rig(kVaried);
    rig.start();
    rig.run();
    const std::vector<double> asWritten = variedNumbers(rig);
    std::set<std::pair<double, double>> placesAndShapes;
    for (int press = 0; press < 6; ++press) {
        const double before = rig["/layer/a/x"];
        varyOnce(rig);
        CHECK(rig["/layer/a/x"] != before);
        CHECK(rig["/layer/a/y"] == (rig["/layer/a/x"] == 1 ? 0.5 : 0));
        CHECK(std::abs(rig["/layer/a/rotation"] - 25) <= 15);
        placesAndShapes.emplace(rig["/layer/a/x"], rig["/layer/a/shape"]);
    }
    CHECK(placesAndShapes.size() == 6);
    rig.send("/master/variation", 0.0);
    rig.run(4);
    CHECK(variedNumbers(rig) == asWritten);
}

TEST_CASE("a stored scene keeps its variation, also after a new start") {
    PerformanceRig rig(kVaried);
    rig.start();
    varyOnce(rig);
    varyOnce(rig);
    const std::vector<double> stored = variedNumbers(rig);
    rig.send("/scene/store", 1.0);
    varyOnce(rig);
    REQUIRE(variedNumbers(rig) != stored);
    rig.quit();
    rig.start();
    rig.send("/scene/recall", 1.0);
    rig.run(8);
    CHECK(variedNumbers(rig) == stored);
    CHECK(rig["/master/variation"] == 2);
}

TEST_CASE("under the autopilot no look comes back in a variation that it has had") {
    PerformanceRig rig(
        "playlists: {p: [p]}\nlooks: {cavern: p, helix: p, paper: p}\nseed: 1\n"
        "autopilot: {on: true, bars: 2}");
    rig.start();
    std::set<std::pair<std::string, double>> seen;
    std::string last;
    for (int second = 0; second < 90; ++second) {
        rig.run();
        const std::string look = rig.show().wholeStore().text(kLookName);
        if (std::exchange(last, look) != look) CHECK(seen.emplace(look, rig["/master/variation"]).second);
    }
    CHECK(seen.size() > 12);
}

TEST_CASE("every shipped look varies, and no macro takes back what a variation chose") {
    for (const std::string& name : shippedLookNames()) {
        INFO(name);
        PerformanceRig rig(fmt::format("playlists: {{p: [p]}}\nlooks: {{{}: p}}", name));
        rig.start();
        const Look& look = rig.show().set()->looks.at(0);
        REQUIRE(look.vary->size() >= 2);
        const std::set<std::string> varied = variedAddresses(look);
        for (const MacroDescription& macro : look.macros) {
            for (const MacroTarget& target : macro.targets)
                CHECK_MESSAGE(!varied.contains(target.address), target.address);
        }
    }
}

TEST_CASE("scenes that were stored on shipped looks before their redesign play in the designs of that time") {
    Diagnostics diagnostics;
    Show show(loadSet(Path(PORTALVJ_FIXTURES) / "stored-on-looks/set.yaml", diagnostics).show);
    REQUIRE(allProblems(diagnostics) == "");
    FakeLoader loader;
    const auto lookOfScene = [&](double scene) {
        show.apply({.target = show.resolve("/scene/recall").value(), .value = scene});
        for (int frame = 0; frame < 80; ++frame) show.advance({.seconds = 0.125}, loader);
        return show.wholeStore().text(kLookName);
    };
    const auto valueAt = [&show](const std::string& address) { return show.number(show.resolve(address).value()); };
    CHECK(lookOfScene(4) == "cavern-classic");
    CHECK(valueAt("/layer/cavern-classic/wobble") == Approx(0.9));
    CHECK(valueAt("/layer/cavern-classic/lift") == 0);
    CHECK(lookOfScene(5) == "drop-classic");
    CHECK(lookOfScene(1) == "cavern");
    CHECK(valueAt("/layer/cavern/lift") == 1);
}

}  // namespace pvj::test
