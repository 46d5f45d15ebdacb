#include "formats/state/state_json.hpp"
#include "show/seek.hpp"
#include "support/rig.hpp"

namespace pvj::test {
namespace {

/// The clip lasts two seconds.
struct DirectedClip : ShowRig {
    explicit DirectedClip(const std::string& keys) : ShowRig("layers: [{name: a, image: a.mp4, " + keys + "}]") {}

    const PictureShare& share() const { return portal().pictures.back(); }
    /// To within the lead of the last frame.
    bool isAt(double seconds) const { return std::abs(share().clipSeconds - seconds) < 0.003; }
};

}  // namespace

TEST_CASE("a reverse run goes from the out point to the in point") {
    DirectedClip rig("clip_direction: reverse, clip_in: 0.25, clip_out: 0.75, clip_rate: 0.5, clip_mode: hold");
    CHECK(rig.share().clipSeconds == Approx(1.4975));
    CHECK(rig["/layer/a/clip_left"] == 2);
    rig.run(0.5);
    CHECK(rig.isAt(1.25));
    CHECK(rig["/layer/a/clip_position"] == Approx(0.625).epsilon(0.002));
    rig.run(5);
    CHECK(rig.share().clipSeconds == 0.5);
    CHECK(rig["/layer/a/clip_position"] == 0.25);
    CHECK(rig["/layer/a/clip_left"] == 0);
    rig.send("/layer/a/clip_out", 1.0);
    rig.step();
    CHECK(rig["/layer/a/clip_position"] == 0.25);
    rig.send("/layer/a/clip_restart");
    rig.step();
    CHECK(rig.isAt(2));
}

TEST_CASE("a bounce is there and back, and each way is a loop of the plan") {
    DirectedClip rig("clip_direction: bounce");
    CHECK(rig["/layer/a/clip_left"] == 4);
    for (const auto& [seconds, position, loops] :
         {std::tuple(1.5, 1.5, 0), {1.0, 1.5, 1}, {2.0, 0.5, 2}, {3.0, 0.5, 3}}) {
        rig.run(seconds);
        CHECK(rig.isAt(position));
        CHECK(rig.share().clipLoops == loops);
    }
    rig.send("/layer/a/clip_mode", "clear");
    rig.run(0.4);
    CHECK(rig.isAt(0.1));
    rig.run(0.2);
    CHECK(rig.plan.portals.empty());
}

TEST_CASE("clip_beats is the length of a whole bounce, and the next item waits for all of it") {
    DirectedClip stretched("clip_direction: bounce, clip_beats: 4");
    stretched.run(1.5);
    CHECK(stretched.isAt(1));
    CHECK(stretched.share().clipLoops == 1);

    ShowRig list(
        "playlists: {p: {items: [x], fade: 0s}}\n"
        "layers: [{name: a, playlist: p, clip_mode: next, clip_direction: bounce}]");
    list.loader.durations = {{"p/1", 1}, {"p/2", 1}, {"p/3", 1}, {"p/4", 1}, {"p/5", 1}};
    list.step(0);
    list.run(1.9);
    CHECK(list["/layer/a/item"] == 1);
    for (const double step : stepsToReach(4.6)) list.step(step);
    CHECK(list["/layer/a/item"] == 4);
    CHECK(list.portal().pictures.back().clipSeconds == Approx(0.5));
}

TEST_CASE("a change of direction leaves the frame alone") {
    for (const std::string keys : {"clip_in: 0", "clip_mode: hold"}) {
        DirectedClip rig(keys);
        rig.run(1.5);
        for (const auto& [direction, position] :
             {std::pair("reverse", 1.25), {"bounce", 1.0}, {"forward", 1.25}, {"bounce", 1.5}}) {
            rig.send("/layer/a/clip_direction", direction);
            rig.run(0.25);
            CHECK(rig.share().clipSeconds == Approx(position));
        }
    }
    DirectedClip stretched("clip_beats: 4");
    stretched.run(5.5);
    stretched.send("/layer/a/clip_direction", "reverse");
    stretched.run(0.5);
    CHECK(stretched.isAt(1));
}

TEST_CASE("a clip that has not been seen yet starts at the right end for its new direction") {
    DirectedClip rig("clip_mode: clear, opacity: 0");
    rig.run(1);
    rig.send("/layer/a/clip_direction", "reverse");
    rig.send("/layer/a/opacity", 1.0);
    rig.step();
    CHECK(rig.isAt(2));
}

TEST_CASE("a seek or a new in point keeps the way that a clip is going") {
    for (const std::string direction : {"reverse", "bounce"}) {
        DirectedClip rig("clip_direction: " + direction);
        rig.run(2.5);
        rig.send("/layer/a/clip_position", 0.5);
        rig.step();
        CHECK(rig.share().clipSeconds == Approx(1));
        rig.send("/layer/a/clip_in", 0.25);
        rig.run(0.25);
        CHECK(rig.share().clipSeconds == Approx(0.75));
    }
}

TEST_CASE("saved state has a clip's direction") {
    DirectedClip rig("clip_direction: bounce");
    rig.run(2.5);
    const ShowState state = rig.show.capture();
    ShowState read = readState(stateText({.state = state})).state;
    attachSets(read, setsOf(state));
    CHECK(read == state);
}

}  // namespace pvj::test
