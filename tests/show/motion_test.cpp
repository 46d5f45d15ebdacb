#include "formats/set/stored_scenes_file.hpp"

#include "support/rig.hpp"

namespace pvj::test {
namespace {

std::string withModulator(const std::string& options) {
    return "layers: [{name: a, image: a.jpg, x: 1, copies: 2}]\nmodulators: {m: {to: /layer/a/x, depth: 0.5, " +
           options + "}}";
}

constexpr const char* kScenes = R"(
playlists: {p: [x]}
layers: [{name: a, playlist: p}]
scenes:
  right: {fade: 2s, values: {/layer/a/x: 2, /layer/a/y: 2, /layer/a/invert: true, /layer/a/item: 3, /master/background: "#ffffff"}}
  left: {fade: 4 beats, values: {/layer/a/x: -2}}
  late: {fade: 0s, quantize: bar, values: {/layer/a/size: 0.1}}
)";

}  // namespace

TEST_CASE("waves are added on top of the base value, and the knob still works") {
    for (const auto& [shape, expected] : {std::pair("sine", std::sqrt(0.5)), std::pair("triangle", 0.5),
                                          std::pair("saw", -0.75), std::pair("square", 1.0)}) {
        ShowRig rig(withModulator(std::string("period: 1 bar, shape: ") + shape));
        rig.send("/layer/a/x", 2.0);
        rig.run(0.25);
        CHECK(rig.portal().values["x"] == Approx(2 + 0.5 * expected));
        CHECK(rig["/layer/a/x"] == 2);
    }
}

TEST_CASE("changing a rate never jumps the phase, however late in the show") {
    for (const std::string options : {"unit: seconds", "unit: beats", "unit: beats, shape: noise"}) {
        ShowRig rig(withModulator("rate: 0.5, " + options));
        rig.step(36000.3);
        for (std::uint64_t frame = 0; frame < 300; ++frame) {
            const double before = rig.portal().values["x"];
            rig.send("/mod/m/rate", 0.1 + static_cast<double>(randomAt(1, frame) % 40) / 100);
            rig.step();
            REQUIRE(std::abs(rig.portal().values["x"] - before) < 0.075);
        }
    }
}

TEST_CASE("a spread makes each copy lag") {
    ShowRig rig(withModulator("period: 2s, spread: 0.25"));
    rig.run(0.5);
    CHECK(rig.portal(0).values["x"] == Approx(1.5));
    CHECK(rig.portal(1).values["x"] == Approx(1));
}

TEST_CASE("envelopes fire on the beat, on a note and on an onset; bands follow the audio") {
    ShowRig beat(withModulator("shape: envelope, attack: 100ms, release: 200ms"));
    beat.run(0.6);
    CHECK(beat.portal().values["x"] == Approx(1.5));
    beat.run(0.1);
    CHECK(beat.portal().values["x"] == Approx(1.125));

    ShowRig note(withModulator("note: 36, attack: 0.1"));
    note.run(0.6);
    CHECK(note.portal().values["x"] == 1);
    note.send(note.set.bindings.at(0).to);
    note.run(0.1);
    CHECK(note.portal().values["x"] == Approx(1.5));

    for (const std::string options : {"shape: envelope, trigger: onset, attack: 0", "shape: bass"}) {
        ShowRig audio(withModulator(options));
        CHECK(audio.show.needsAudio());
        audio.input.audio = {{0, 1, 0, 0}, true};
        audio.run(0.1);
        CHECK(audio.portal().values["x"] == Approx(1.5));
        audio.input.audio = {};
        audio.run(2);
        CHECK(audio.portal().values["x"] == 1);
    }
}

TEST_CASE("a scene morphs numbers and colours, and switches the rest at its start") {
    ShowRig rig(kScenes);
    rig.send("/scene/right/recall");
    rig.step();
    CHECK(rig["/layer/a/invert"] == 1);
    CHECK(rig.weightOf("p/3") == Approx(kFrame));
    rig.run(1 - kFrame);
    CHECK(rig.portal().values["x"] == Approx(1));
    CHECK(rig.plan.background.g == Approx(0.5));
    rig.run(1);
    CHECK(rig["/layer/a/x"] == 2);
    CHECK(rig["/layer/a/size"] == 0.8);
}

TEST_CASE("recalling or grabbing a knob in mid-morph never jumps") {
    ShowRig rig(kScenes);
    rig.send("/scene/recall", 1.0);
    rig.run(1);
    double end = -2;
    SUBCASE("recall") {
        rig.send("/scene/next");
    }
    SUBCASE("grab") {
        rig.send("/layer/a/x", end = 0);
    }
    for (int frame = 0; frame < 130; ++frame) {
        const double before = rig.portal().values["x"];
        rig.step();
        REQUIRE(std::abs(rig.portal().values["x"] - before) < 0.06);
    }
    CHECK(rig["/layer/a/x"] == end);
    CHECK(rig["/layer/a/y"] == 2);
}

TEST_CASE("a quantized scene waits for the bar, and the autopilot walks on") {
    ShowRig rig(kScenes);
    rig.run(0.5);
    rig.send("/scene/late/recall");
    rig.run(1.5 - kFrame);
    CHECK(rig["/layer/a/size"] == 0.8);
    rig.step();
    CHECK(rig["/layer/a/size"] == 0.1);
    rig.send("/autopilot/bars", 2.0);
    rig.send("/autopilot/on");
    rig.run(2.1);
    CHECK(rig["/scene/right/active"] == 1);
    rig.run(4);
    CHECK(rig["/scene/current"] == 2);
}

TEST_CASE("a shuffled autopilot always moves on, and never to an empty scene") {
    ShowRig rig("layers: [{name: a, image: a.jpg}]");
    for (const double scene : {2.0, 7.0}) rig.send("/scene/store", scene);
    rig.send("/autopilot/bars", 1.0);
    rig.send("/autopilot/order", 1.0);
    rig.run(1);
    rig.send("/autopilot/on");
    for (int bar = 0; bar < 12; ++bar) {
        rig.run(2);
        CHECK(rig["/scene/current"] == (bar % 2 == 0 ? 2 : 7));
    }
}

TEST_CASE("a scene stored live comes back from its own file") {
    const Folder folder;
    const Path file = folder.write("gig.yaml", "version: 1\nlayers: [{name: a, image: a.jpg}]");
    ShowRig rig("layers: [{name: a, image: a.jpg}]");
    rig.send("/layer/a/wobble", 1.25);
    rig.send("/scene/store", 5.0);
    CHECK(storedScenesFile(file).filename() == "gig.scenes.yaml");
    writeFileWhole(storedScenesFile(file), storedScenesText({.scenes = rig.show.set()->scenes}));
    Diagnostics diagnostics;
    CHECK(loadSet(file, diagnostics).show.scenes == rig.show.set()->scenes);
    rig.send("/layer/a/wobble", 0.0);
    rig.send("/scene/recall", 5.0);
    rig.run(1);
    CHECK(rig["/layer/a/wobble"] == 1.25);
    rig.send("/scene/store", 2.0);
    for (const auto& [trigger, expected] : {std::pair("/scene/next", 5), {"/scene/next", 2}, {"/scene/previous", 5}}) {
        rig.send(trigger);
        CHECK(rig["/scene/current"] == expected);
    }

    folder.write("gig.yaml", "version: 1\nlayers: [{name: renamed, image: a.jpg}]");
    loadSet(file, diagnostics);
    CHECK(allProblems(diagnostics).find("warning: the scene 'scene5' sets a layer 'a'") != std::string::npos);
}

TEST_CASE("in flight no copy appears, vanishes or changes its picture in view") {
    for (const double speed : {1.5, -1.5}) {
        ShowRig rig(
            "playlists: {p: [x]}\nlayers: [{name: a, playlist: p, copies: 4, wrap: true, item_step: 1, speed: 0, "
            "time_step: 1}]");
        CHECK(rig.plan.portals.size() == 4);
        CHECK(rig.portal().distance == 1);
        rig.send("/camera/fly", speed);
        std::map<double, double> opacities{
            {0, 1}, {1, 1}, {2, 1}, {3, 1}};  // By each copy's time, which is its serial.
        for (int frame = 0; frame < 600; ++frame) {
            rig.step();
            std::map<double, double> now;
            for (const Portal& portal : rig.plan.portals) {
                now[portal.time] = portal.values["opacity"];
                REQUIRE(portal.pictures[0].source.name ==
                        "p/" + std::to_string(wrapIndex(floorToInt(portal.time), 5) + 1));
                opacities.try_emplace(portal.time, 0);
            }
            for (const auto& entry : opacities) REQUIRE(std::abs(now[entry.first] - entry.second) < 0.08);
            opacities = now;
        }
        CHECK(std::abs(rig.plan.portals[0].time) > 10);
    }
}

TEST_CASE("a flight in beats locks onto them") {
    ShowRig rig("layers: [{name: a, image: a.jpg, copies: 4, wrap: true}]\ncamera: {fly_unit: beats}");
    rig.run(0.2);
    rig.send("/camera/fly", 1.0);
    rig.run(3.8);
    CHECK(std::ranges::any_of(rig.plan.portals,
                              [](const Portal& portal) { return std::abs(portal.distance - 1) < 1e-3; }));
}

}  // namespace pvj::test
