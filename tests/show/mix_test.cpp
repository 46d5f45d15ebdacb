#include "support/looks.hpp"

namespace pvj::test {
namespace {

constexpr const char* kTwoLooks = R"(
playlists: {p: {items: [p], fade: 0}}
layers:
  - {name: a, playlist: p}
  - {name: logo, image: logo.png, overlay: true}
)";

/// The first picture is live, and the second is in the cue.
struct MixRig : ShowRig {
    MixRig() : ShowRig(kTwoLooks) {
        send("/cue/on");
        send("/cue/layer/a/item", 2.0);
        step();
    }
    double cueShare() const { return shareOf(plan, "p/2"); }
    /// Returns the largest change from one frame to the next.
    double largestStep(double seconds) {
        double largest = 0;
        for (long frame = 0; frame < std::lround(seconds / kFrame); ++frame) {
            const double before = cueShare();
            step();
            largest = std::max(largest, std::abs(cueShare() - before));
        }
        return largest;
    }
};

TEST_CASE("the cue starts as a copy, is unseen, and has no address for what the show owns") {
    ShowRig alone(kTwoLooks), rig(kTwoLooks);
    CHECK_FALSE(rig.show.resolve("/cue/layer/a/x"));
    rig.send("/mix/fader", 0.3);
    rig.send("/mix/go");
    for (ShowRig* each : {&alone, &rig}) each->run(3);
    CHECK(rig.plan == alone.plan);

    rig.send("/cue/on");
    for (ShowRig* each : {&alone, &rig}) each->step();
    CHECK(rig.plan.cue.at(0).portals == rig.plan.portals);
    rig.send("/cue/layer/a/x", 1.0);
    rig.send("/cue/master/bloom", 1.0);
    for (ShowRig* each : {&alone, &rig}) each->step();
    CHECK(rig.plan.cue.at(0).bloom == 1);
    rig.plan.cue.clear();
    CHECK(rig.plan == alone.plan);
    for (const char* shared : {"/cue/master/level", "/cue/master/blackout", "/cue/tempo/bpm", "/cue/mix/fader"})
        CHECK_FALSE(rig.show.resolve(shared));

    rig.send("/cue/controls");
    rig.send("/slot/1/y", 0.5);
    rig.send("/selection/next");
    CHECK(rig["/cue/layer/a/y"] == 0.5);
    CHECK(rig["/layer/a/y"] == 0);
    CHECK(rig.show.deck(Side::Cue).look().selection().selected() == "logo");
    CHECK(rig["/layer/logo/selected"] == 0);
    CHECK_FALSE(rig.show.resolve("/cue/layer/logo/x"));
    CHECK(rig.show.match("/cue/layer/*/x").size() == 1);
}

TEST_CASE("the fader brings the cue in, and at its end the decks change places") {
    MixRig rig;
    for (const double fader : {0.25, 0.75, 0.5, 0.0, 1.0}) {
        rig.send("/mix/fader", fader);
        rig.step();
        CHECK(rig.cueShare() == Approx(fader));
        CHECK(shareOf(rig.plan, "logo.png") == 1);
    }
    CHECK(rig.plan.parts.empty());
    CHECK(rig["/layer/a/item"] == 2);
    CHECK(rig["/cue/layer/a/item"] == 1);
    rig.send("/mix/fader", 0.75);
    rig.step();
    CHECK(rig.cueShare() == Approx(0.75));
    rig.send("/mix/fader", 0.0);
    rig.step();
    CHECK(rig["/layer/a/item"] == 1);
}

TEST_CASE("go starts on the bar, takes its beats, and leaves the fader at the other end") {
    MixRig rig;
    rig.send("/mix/quantize", "bar");
    rig.send("/mix/transition", "portal");
    rig.send("/mix/go");
    rig.run(2 - 2 * kFrame);
    CHECK(rig.cueShare() == 0);
    CHECK(rig["/mix/busy"] == 1);
    rig.run(1 + kFrame);
    CHECK(rig.cueShare() == Approx(0.5));
    rig.send("/mix/transition", "wipe");
    rig.run(1 - kFrame);
    CHECK(rig.plan.parts.at(1).entrance.shader.value().file.ends_with("portal.fs"));
    rig.step();
    CHECK(rig["/layer/a/item"] == 2);
    CHECK(rig["/mix/fader"] == 1);
    CHECK(rig["/mix/busy"] == 0);
}

TEST_CASE("interrupting a mix never pops") {
    MixRig rig;
    rig.send("/mix/go");
    rig.run(1.5);
    double ends = 0;
    SUBCASE("by hand") {
        rig.send("/mix/fader", 0.0);
    }
    SUBCASE("by switching the cue off") {
        rig.send("/cue/on", 0.0);
    }
    SUBCASE("by switching it off and on") {
        rig.send("/cue/on", 0.0);
        rig.send("/cue/on");
    }
    SUBCASE("by pressing go again") {
        rig.send("/mix/go");
        ends = 1;
    }
    CHECK(rig.largestStep(1) < 0.06);
    CHECK(rig.cueShare() == ends);
    CHECK(rig.show.hasCue() == (rig["/cue/on"] == 1));
}

TEST_CASE("a fader that touches the end between two frames still ends the mix") {
    MixRig rig;
    rig.send("/mix/fader", 1.0, 0.05);
    rig.send("/mix/fader", 0.99, 0.05);
    rig.run(0.5);
    CHECK(rig["/layer/a/item"] == 2);
    CHECK(rig.cueShare() == Approx(0.99));
}

TEST_CASE("a mix waits for the cue's pictures, but not for ever") {
    MixRig rig;
    rig.loader.loading = {"p/3"};
    rig.send("/cue/layer/a/item", 3.0);
    rig.send("/mix/fader", 1.0);
    rig.run(1);
    CHECK(rig["/mix/progress"] == 0);
    SUBCASE("they come") {
        rig.loader.loading.clear();
    }
    SUBCASE("they never come") {
        rig.run(1);
    }
    rig.run(0.1);
    CHECK(rig["/mix/progress"] > 0);
    CHECK(rig["/mix/progress"] < 0.5);
    rig.run(0.5);
    CHECK(rig["/layer/a/item"] == 3);
}

TEST_CASE("freeze holds the wall, even in mid-mix, and the cue moves on") {
    MixRig rig;
    rig.send("/mix/fader", 0.5);
    rig.step();
    rig.send("/master/freeze");
    const FramePlan before = rig.plan;
    rig.send("/mix/fader", 1.0);
    rig.run(1);
    CHECK(rig.plan.parts.at(1).portals == before.parts.at(1).portals);
    CHECK(rig.cueShare() == 0.5);
    CHECK(rig.plan.cue.at(0).portals.at(0).time > before.cue.at(0).portals.at(0).time + 0.9);
    rig.send("/master/freeze", 0.0);
    rig.step();
    CHECK(rig.cueShare() == 1);
}

TEST_CASE("level, tempo and overlays stay as they are when the decks change places") {
    MixRig rig;
    rig.send("/master/level", 0.5);
    rig.send("/tempo/bpm", 140.0);
    rig.send("/layer/logo/x", 0.7);
    rig.send("/mix/fader", 1.0);
    for (int frame = 0; frame < 2; ++frame) {
        rig.step();
        CHECK(rig.plan.level == 0.5);
        CHECK(rig.portal().centerX == Approx(0.7));
        CHECK(rig.plan.portals.size() == 2);
    }
    CHECK(rig["/tempo/bpm"] == 140);
}

TEST_CASE("a clip that plays once waits in the cue until it is seen") {
    MixRig rig;
    rig.loader.durations["p/3"] = 2;
    rig.send("/cue/layer/a/clip_mode", "hold");
    rig.send("/cue/layer/a/item", 3.0);
    rig.run(5);
    rig.send("/mix/fader", 1.0);
    rig.run(0.5);
    CHECK(rig.portal(1).pictures.at(0).clipSeconds == Approx(0.5).epsilon(0.05));
}

TEST_CASE("a macro moves each target over its own range, and so does what modulates it") {
    ShowRig rig(R"(
layers: [{name: a, image: a.jpg}]
modulators: {m: {to: /macro/2, shape: square, depth: 0.25, rate: 0.01}}
macros:
  1: {value: 0.5, to: {/layer/a/x: [1, -1], /master/bloom: [0, 0.5], /layer/a/copies: [1, 5]}}
  2: {to: {/layer/a/y: [0, 4]}}
scenes: {up: {fade: 1s, values: {/macro/1: 1}}}
)");
    CHECK(rig["/master/bloom"] == 0);
    CHECK(rig.portal().centerY == Approx(1));
    rig.send("/macro/1", 0.25);
    CHECK(rig["/layer/a/x"] == 0.5);
    CHECK(rig["/master/bloom"] == 0.125);
    CHECK(rig["/layer/a/copies"] == 2);
    rig.send("/scene/up/recall");
    rig.run(0.5);
    CHECK(rig["/layer/a/x"] == Approx(-0.25));
}

TEST_CASE("taps settle half or double tempo of a heard beat, and which half beat is the beat") {
    for (const auto& [heardBpm, tappedBpm] :
         {std::pair(174.0, 87.0), std::pair(90.0, 180.0), std::pair(128.0, 128.0)}) {
        ShowRig rig("tempo: {source: audio}\nlayers: []");
        const double tapSeconds = 60 / tappedBpm;
        const double firstTap = 60 / heardBpm * (heardBpm > tappedBpm ? 5 : 4);
        int taps = 0;
        double time = 0;
        for (int frame = 1; frame <= 900; ++frame) {
            time = frame * kFrame;
            const double age = time - firstTap - taps * tapSeconds;
            if (taps < 4 && age >= 0)
                rig.show.apply({.target = rig.target("/tempo/tap"), .age = age + 0.01 * (taps++ % 2)});
            rig.input.beat = BeatReading{.bpm = heardBpm, .beat = time * heardBpm / 60};
            rig.step();
        }
        CHECK(rig["/tempo/bpm"] == tappedBpm);
        CHECK(std::abs(std::remainder(rig["/tempo/beat"] - (time - firstTap) / tapSeconds, 1)) < 0.001);
    }
}

}  // namespace
}  // namespace pvj::test
