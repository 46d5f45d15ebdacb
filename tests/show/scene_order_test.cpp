#include "support/looks.hpp"

namespace pvj::test {
namespace {

std::string setWithScenes(const std::string& scenes) {
    return "playlists: {p: {items: [p], fade: 0}}\nlayers: [{name: a, playlist: p}]\nscenes:\n" + scenes;
}

TEST_CASE("a scene with a transition comes in as a whole picture, over the look that plays on") {
    ShowRig rig(setWithScenes("  two: {transition: dissolve, fade: 1s, values: {/layer/a/item: 2, /layer/a/x: 1}}"));
    const std::int64_t first = rig.plan.number;
    rig.send("/scene/two/recall");
    rig.run(0.25);
    REQUIRE(rig.plan.parts.size() == 2);
    CHECK(rig.plan.parts[0].number == first);
    CHECK(rig.plan.parts[0].portals.at(0).centerX == 0);
    CHECK(rig.plan.parts[0].portals.at(0).time == Approx(0.25));
    CHECK(rig.plan.parts[1].portals.at(0).centerX == 1);
    CHECK(shareOf(rig.plan, "p/2") == Approx(0.25));
    CHECK(rig["/scene/progress"] == Approx(0.25));
    rig.run(0.75);
    CHECK(rig.plan.parts.empty());
}

TEST_CASE("scenes that are recalled in mid-transition never pop") {
    std::string scenes;
    for (int item = 1; item <= 5; ++item)
        scenes += "  s" + std::to_string(item) +
                  ": {transition: portal, fade: 2s, values: {/layer/a/item: " + std::to_string(item) + "}}\n";
    ShowRig rig(setWithScenes(scenes));
    for (int frame = 0; frame < 400; ++frame) {
        if (frame % 18 == 0) rig.send("/scene/next");
        const FramePlan before = rig.plan;
        rig.step();
        for (const char* picture : {"p/1", "p/2", "p/3", "p/4", "p/5"})
            REQUIRE(std::abs(shareOf(rig.plan, picture) - shareOf(before, picture)) < 0.09);
        REQUIRE(rig.plan.parts.size() <= 4);
    }
}

TEST_CASE("a set list steps without wrapping, and says what waits and what is next") {
    ShowRig rig(
        setWithScenes("  one: {values: {/layer/a/x: 1}}\n  gap: {}\n  two: {quantize: bar, values: {/layer/a/x: 2}}"));
    rig.send("/scene/back");
    CHECK(rig["/scene/current"] == 0);
    rig.send("/scene/forward");
    CHECK(rig["/scene/upcoming"] == 3);
    rig.send("/scene/forward");
    CHECK(rig["/scene/waiting"] == 3);
    rig.run(2.1);
    rig.send("/scene/forward");
    CHECK(rig["/scene/current"] == 3);
    CHECK(rig["/scene/waiting"] == 0);
    CHECK(rig["/scene/upcoming"] == 0);
    for (int press = 0; press < 2; ++press) rig.send("/scene/back");
    CHECK(rig["/scene/current"] == 1);
}

TEST_CASE("scenes follow on after their bars, with no drift at any frame rate") {
    ShowRig rig(setWithScenes(
        "  one: {after: 2 bars, values: {/layer/a/x: 1}}\n  two: {after: 1s, then: one, values: {/layer/a/x: 2}}"));
    rig.send("/scene/one/recall");
    for (int frame = 1; frame < 3000; ++frame) {
        constexpr double kOddFrame = 0.0371;
        rig.step(kOddFrame);
        REQUIRE(rig["/scene/current"] == (wrap(frame * kOddFrame, 5) < 4 ? 1 : 2));
    }
}

TEST_CASE("a scene follows on when its clip ends, which starts with it") {
    for (const std::string mode : {"loop", "hold"}) {
        ShowRig rig(setWithScenes("  film: {after: clip, values: {/layer/a/clip_mode: " + mode +
                                  "}}\n  end: {values: {/layer/a/item: 2}}"));
        rig.loader.durations["p/1"] = 3;
        rig.run(1);
        rig.send("/scene/film/recall");
        rig.run(3 - kFrame);
        CHECK(rig["/scene/current"] == 1);
        rig.run(3 * kFrame);
        CHECK(rig["/scene/current"] == 2);
    }
}

TEST_CASE("a scene that lasts as long as its clip does so from the moment that the cue is seen") {
    ShowRig rig(setWithScenes("  film: {after: clip, values: {/layer/a/x: 0}}\n  end: {values: {/layer/a/item: 2}}"));
    rig.loader.durations["p/1"] = 3;
    rig.send("/cue/on");
    rig.send("/cue/scene/film/recall");
    rig.run(5);
    rig.send("/mix/go");
    rig.run(2.9);
    CHECK(rig["/scene/current"] == 1);
    rig.run(0.2);
    CHECK(rig["/scene/current"] == 2);
}

TEST_CASE("in the unseen cue a scene is there at once, and none follows it until it is live") {
    ShowRig rig(
        setWithScenes("  one: {fade: 8s, quantize: bar, after: 1s, values: {/layer/a/x: 1, /master/level: 0}}\n  two: "
                      "{values: {/layer/a/x: 2}}"));
    rig.send("/cue/on");
    rig.send("/cue/scene/one/recall");
    CHECK(rig["/cue/layer/a/x"] == 1);
    rig.run(3);
    rig.send("/mix/fader", 1.0);
    rig.run(0.9);
    CHECK(rig["/scene/current"] == 1);
    CHECK(rig.plan.level == 1);
    rig.run(0.2);
    CHECK(rig["/scene/current"] == 2);
}

}  // namespace
}  // namespace pvj::test
