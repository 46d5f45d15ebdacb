#include "support/rig.hpp"

namespace pvj::test {
namespace {

const std::string kTwoActs = R"(
playlists: {warm: [w], peak: [p], fixed: [f]}
titles: {name: Headliner}
acts:
  doors: warm
  Main act: {playlist: peak, title: name}
layers:
  - {name: own, playlist: fixed, depth: 2}
  - {name: second, playlist: act, item: 3, depth: 1}
  - {name: first, playlist: act, item: 2}
)";

bool showsWords(const FramePlan& plan, const std::string& words) {
    return std::ranges::any_of(plan.portals,
                               [&words](const Portal& portal) { return portal.pictures.back().source.name == words; });
}

double weightInLayer(const FramePlan& plan, const std::string& layer, const std::string& file) {
    double weight = 0;
    for (const Portal& portal : plan.portals) {
        for (const PictureShare& share : portal.pictures)
            weight += portal.layer == layer && share.source.name == file ? share.weight : 0;
    }
    return weight;
}

TEST_CASE("an act starts on the beat, crosses over to its first pictures, and shows its title") {
    ShowRig rig(kTwoActs);
    rig.run(0.2);
    CHECK(rig["/act/current"] == 1);
    rig.send("/act/Main_act/start");
    rig.run(0.25);
    CHECK(rig["/act/current"] == 1);
    CHECK(rig["/act/waiting"] == 2);
    CHECK(rig.loader.requested.contains("peak/1"));
    CHECK(weightInLayer(rig.plan, "first", "warm/2") == 1);

    rig.run(0.55);
    CHECK(rig["/act/current"] == 2);
    CHECK(rig["/act/Main_act/active"] == 1);
    CHECK(weightInLayer(rig.plan, "second", "peak/1") == Approx(0.5).epsilon(0.05));
    CHECK(showsWords(rig.plan, "Headliner"));
    rig.run(1);
    CHECK(weightInLayer(rig.plan, "second", "peak/1") == 1);
    CHECK(weightInLayer(rig.plan, "first", "peak/5") == 1);
    CHECK(weightInLayer(rig.plan, "own", "fixed/1") == 1);
}

TEST_CASE("an act's title leaves with its act, but another title stays") {
    ShowRig rig(kTwoActs);
    rig.run(0.2);
    for (const std::string typed : {"", "Last orders"}) {
        rig.send("/act/Main_act/start");
        rig.run(2);
        REQUIRE(showsWords(rig.plan, "Headliner"));
        if (!typed.empty()) rig.send("/title/text", typed);
        rig.send("/act/doors/start");
        rig.run(3);
        CHECK_FALSE(showsWords(rig.plan, "Headliner"));
        CHECK(showsWords(rig.plan, "Last orders") == !typed.empty());
    }
}

TEST_CASE("the old pictures stay while a new act's are slow or gone") {
    for (const bool areGone : {false, true}) {
        ShowRig rig(kTwoActs);
        (areGone ? rig.loader.broken : rig.loader.loading) = {"peak/1", "peak/2", "peak/3", "peak/4", "peak/5"};
        rig.send("/act/start", 2.0);
        rig.run(5);
        CHECK(rig["/act/current"] == 2);
        CHECK(weightInLayer(rig.plan, "first", "warm/2") == 1);
    }
}

TEST_CASE("a number is an act's place, and a text its name") {
    ShowRig rig("playlists: {a: [a], b: [b]}\nacts: {'2': a, '1': b}\nact: {quantize: none}\nlayers: []");
    const auto after = [&rig](const std::string& address, const Value& value) {
        rig.send(address, value);
        return rig["/act/current"];
    };
    CHECK(after("/act/start", 2.0) == 2);
    CHECK(after("/act/start", "2") == 1);
    CHECK(after("/act/start", 0.0) == 1);
    CHECK(after("/act/start", 3.0) == 1);
    CHECK(after("/act/start", "nobody") == 1);
    CHECK(after("/act/next", 1.0) == 2);
    CHECK(after("/act/previous", 1.0) == 1);
}

TEST_CASE("every look draws from the act, and a stored scene leaves the act alone") {
    ShowRig rig(
        "playlists: {warm: [w], peak: [p]}\nacts: {doors: warm, main: peak}\nlooks: {hero: act, cavern: act, starter: "
        "act}");
    rig.send("/scene/store", 4.0);
    rig.send("/act/next");
    for (const double scene : {2.0, 3.0, 1.0, 4.0}) {
        rig.run(1);
        rig.send("/scene/recall", scene);
        rig.run(3);
        REQUIRE_FALSE(rig.plan.portals.empty());
        for (const Portal& portal : rig.plan.portals) CHECK(portal.pictures.back().source.name.starts_with("peak/"));
    }
}

TEST_CASE("the cue's act is unseen, and comes in with the mix, with its title and the hands") {
    ShowRig rig(kTwoActs);
    rig.send("/cue/on");
    rig.send("/cue/controls");
    rig.send("/cue/act/next");
    rig.run(1);
    CHECK(rig["/act/current"] == 1);
    CHECK(weightInLayer(rig.plan.cue.at(0), "second", "peak/1") == 1);
    CHECK_FALSE(showsWords(rig.plan, "Headliner"));

    rig.send("/mix/go");
    rig.run(3);
    CHECK(rig["/act/current"] == 2);
    CHECK(rig["/cue/act/current"] == 1);
    CHECK(showsWords(rig.plan, "Headliner"));
    CHECK(rig["/cue/controls"] == 0);
}

TEST_CASE("a playlist that is called act wins") {
    ShowRig rig("playlists: {a: [a], act: [b]}\nacts: {doors: a}\nlayers: [{name: l, playlist: act}]");
    CHECK(rig.weightOf("act/1") == 1);
}

TEST_CASE("a written scene starts an act when the performer recalls it, but not under the autopilot") {
    const std::string scenes =
        "scenes: {x: {values: {/layer/first/x: 1, /act/start: 2}}, y: {values: {/layer/first/x: 2, "
        "/act/Main_act/start: true}}}\n";
    ShowRig byHand(kTwoActs + scenes);
    byHand.send("/scene/x/recall");
    CHECK(byHand["/act/current"] == 2);

    ShowRig piloted(kTwoActs + scenes + "autopilot: {on: true, bars: 1}");
    piloted.run(5);
    CHECK(piloted["/scene/current"] == 2);
    CHECK(piloted["/act/current"] == 1);

    ShowRig chained(kTwoActs +
                    "scenes: {x: {values: {/layer/first/x: 1}, after: 1 beat}, y: {values: {/act/start: "
                    "2}}}\nautopilot: {on: true, bars: 1}");
    chained.run(3);
    CHECK(chained["/scene/current"] == 2);
    CHECK(chained["/act/current"] == 1);
}

TEST_CASE("the autopilot plays only the scenes and the energies of the act") {
    for (const std::string listens : {"true", "false"}) {
        ShowRig rig(R"(
playlists: {p: [p]}
acts: {doors: {playlist: p, energy: [0, 0.5]}, main: {playlist: p, scenes: [c, plain]}}
layers: [{name: l, playlist: act}]
scenes:
  a: {energy: 0.1, values: {/layer/l/x: 1}}
  b: {energy: 0.5, values: {/layer/l/x: 2}}
  c: {energy: 0.7, values: {/layer/l/x: 3}}
  d: {energy: 1, values: {/layer/l/x: 4}}
  plain: {values: {/layer/l/x: 5}}
autopilot: {on: true, bars: 1, listen: )" +
                    listens + "}");
        const auto played = [&rig] {
            rig.run(4.5);
            std::set<double> scenes;
            for (int bar = 0; bar < 24; ++bar) {
                rig.run(2);
                scenes.insert(rig["/scene/current"]);
            }
            return scenes;
        };
        CHECK(played() == (listens == "true" ? std::set<double>{1, 2} : std::set<double>{1, 2, 5}));
        rig.send("/act/next");
        CHECK(played() == std::set<double>{3, 5});
    }
}

TEST_CASE("the autopilot says why it waits, and goes on from a stored scene but not from one for a speech") {
    ShowRig rig(R"(
playlists: {p: [p]}
layers: [{name: l, playlist: p}]
scenes: {a: {energy: 0.5, values: {/layer/l/x: 1}}, b: {energy: 0.6, values: {/layer/l/x: 2}}, speech: {values: {/layer/l/x: 3}}}
autopilot: {on: true, listen: true, bars: 1, wait: 2})");
    const auto reason = [&rig] { return static_cast<AutopilotWait>(rig["/autopilot/waits_for"]); };
    rig.send("/rack/strobe/latch");
    rig.send("/title/text", "Hello");
    rig.step();
    CHECK(reason() == AutopilotWait::Nothing);
    rig.send("/scene/store", 4.0);
    rig.send("/scene/recall", 4.0);
    rig.step();
    CHECK(reason() == AutopilotWait::Performer);
    CHECK(rig["/autopilot/bars_left"] == 2);
    rig.run(7);
    CHECK(rig["/scene/current"] <= 2);

    rig.send("/scene/speech/recall");
    rig.run(20);
    CHECK(rig["/scene/current"] == 3);
    CHECK(reason() == AutopilotWait::SceneWithoutEnergy);
}

}  // namespace

}  // namespace pvj::test
