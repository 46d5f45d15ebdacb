#include <random>

#include "show/seek.hpp"
#include "support/control_rig.hpp"
#include "support/performance_rig.hpp"

namespace pvj::test {
namespace {

/// The clip lasts two seconds.
std::string oneClip(const std::string& keys, const std::string& more = "") {
    return "layers: [{name: a, image: a.mp4, " + keys + "}]\n" + more;
}

double clipSeconds(const ShowRig& rig) {
    return rig.portal().pictures.back().clipSeconds;
}

/// p/1, p/2 and p/4 are clips, p/3 is a still, and p/5 is broken.
ShowRig mixedPlaylist(const std::string& playlist, const std::string& keys = "") {
    ShowRig rig("seed: 4\nplaylists: {p: {items: [x], " + playlist + "}}\nlayers: [{name: a, playlist: p, " + keys +
                "}]");
    rig.loader.durations = {{"p/1", 1.5}, {"p/2", 70.25}, {"p/4", 0.75}};
    rig.loader.broken = {"p/5"};
    rig.step(0);
    return rig;
}

}  // namespace

TEST_CASE("a clip that holds plays once, counts down, and stays on its last frame") {
    ShowRig rig(oneClip("clip_mode: hold, clip_rate: 0.5"));
    CHECK(rig["/layer/a/clip_left"] == 4);
    rig.run(1);
    CHECK(rig["/layer/a/clip_left"] == 3);
    CHECK(rig["/layer/a/clip_position"] == Approx(0.25));
    rig.run(10);
    CHECK(clipSeconds(rig) == Approx(1.9975));
    CHECK(rig["/layer/a/clip_left"] == 0);
    CHECK(rig["/layer/a/clip_position"] == 1);
    rig.send("/layer/a/clip_restart");
    rig.step();
    CHECK(clipSeconds(rig) == 0);
}

TEST_CASE("a loop that is told to hold ends the run that it is in") {
    ShowRig rig(oneClip("clip_mode: loop"));
    rig.run(6.5);
    rig.send("/layer/a/clip_mode", "clear");
    rig.run(1.4);
    CHECK(clipSeconds(rig) == Approx(1.9));
    rig.run(0.2);
    CHECK(rig.plan.portals.empty());
}

TEST_CASE("an intro on a hidden layer waits until it is seen") {
    ShowRig rig(oneClip("clip_mode: clear, opacity: 0"));
    rig.run(30);
    rig.send("/layer/a/opacity", 1.0);
    rig.step();
    CHECK(clipSeconds(rig) == 0);
    rig.run(1);
    CHECK(clipSeconds(rig) == Approx(1));
}

TEST_CASE("moving the in or out point leaves the frame alone, until it passes the playhead") {
    ShowRig rig(oneClip("clip_rate: 1"));
    rig.run(101);
    rig.send("/layer/a/clip_in", 0.25, 1);
    rig.send("/layer/a/clip_out", 0.75, 1);
    rig.run(0.25);
    CHECK(clipSeconds(rig) == Approx(1.25));
    rig.run(0.5);
    CHECK(clipSeconds(rig) == Approx(0.75));
    rig.send("/layer/a/clip_in", 1.0);
    rig.step(0);
    CHECK(clipSeconds(rig) == Approx(1.5));
    CHECK(rig.portal().pictures[0].clipSpan == Range{0.75, 1});
}

TEST_CASE("clip_beats stretches the part between in and out") {
    ShowRig rig(oneClip("clip_in: 0.5, clip_beats: 8, clip_mode: hold"));
    rig.run(2);
    CHECK(clipSeconds(rig) == Approx(1.5));
    CHECK(rig["/layer/a/clip_left"] == 2);
}

TEST_CASE("a seek waits for its clip, works while paused, and works again with the same value") {
    ShowRig rig(oneClip("clip_mode: hold"));
    rig.loader.loading = {"/nowhere/a.mp4"};
    rig.step();
    rig.send("/layer/a/clip_position", 0.5);
    rig.run(1);
    rig.loader.loading.clear();
    rig.step();
    CHECK(clipSeconds(rig) == 1);
    rig.run(5);
    rig.send("/layer/a/clip_pause", 1.0);
    rig.send("/layer/a/clip_position", 0.5);
    rig.run(1);
    CHECK(clipSeconds(rig) == 1);
    rig.send("/layer/a/clip_pause", 0.0);
    rig.send("/layer/a/clip_position", 0.5);
    rig.step();
    CHECK(clipSeconds(rig) == 1);
}

TEST_CASE("a scene cues a part at once, in spite of its fade, and a stored one holds no position") {
    ShowRig rig(oneClip("clip_rate: 1",
                        "scenes: {s: {fade: 4s, values: {/layer/a/clip_position: 0.75, /layer/a/clip_in: 0.5}}}"));
    rig.send("/scene/recall", 1.0);
    rig.step();
    CHECK(clipSeconds(rig) == 1.5);
    CHECK(rig["/layer/a/clip_in"] == 0.5);
    rig.send("/scene/store", 2.0);
    rig.run(0.25);
    rig.send("/scene/recall", 2.0);
    rig.step(0);
    CHECK(clipSeconds(rig) == Approx(1.75));
}

TEST_CASE("a fader with pickup scrubs a clip that is running") {
    ControlRig rig("{cc: 1, to: /layer/a/clip_position, takeover: pickup}", {}, "Knobs", oneClip("clip_rate: 1"));
    rig.cc(1, {100});
    rig.step();
    CHECK(clipSeconds(rig) == Approx(200.0 / 127));
}

TEST_CASE("with clip_mode next a clip plays to its end, and a still has the hold") {
    ShowRig rig = mixedPlaylist("hold: 1s, fade: 0s", "clip_mode: next");
    for (const auto& [seconds, item] : {std::pair(1.4, 1), {0.2, 2}, {70.1, 2}, {0.1, 3}, {1.0, 4}, {0.75, 1}}) {
        rig.run(seconds);
        CHECK(rig["/layer/a/item"] == item);
    }
    CHECK(clipSeconds(rig) == Approx(0.05));
}

TEST_CASE("a clip that plays once starts again when its turn comes back during its fade") {
    ShowRig rig = mixedPlaylist("fade: 5s", "clip_mode: hold");
    rig.run(3);
    rig.send("/layer/a/next");
    rig.run(1);
    rig.send("/layer/a/previous");
    rig.step();
    CHECK(clipSeconds(rig) == 0);
}

TEST_CASE("jumping to a time lands where playing to it does") {
    std::mt19937 random(7);
    const auto anyOf = [&random](const std::vector<std::string>& words) { return words[random() % words.size()]; };
    for (int round = 0; round < 24; ++round) {
        const std::string playlist =
            "fade: 0.5s, order: " + anyOf({"listed", "shuffle"}) + ", hold: " + anyOf({"3s", "1 bar"});
        const std::string keys =
            "clip_mode: next, " + anyOf({"clip_rate: 1", "clip_rate: 1.5", "clip_in: 0.25", "clip_beats: 6"});
        const double seconds = 100.0078125 + static_cast<double>(random() % 300);
        INFO(playlist, " ", keys, " at ", seconds);
        ShowRig played = mixedPlaylist(playlist, keys);
        ShowRig jumped = mixedPlaylist(playlist, keys);
        for (int step = 0; step * 0.0625 < seconds; ++step) played.step(std::min(seconds - step * 0.0625, 0.0625));
        for (const double step : stepsToReach(seconds)) jumped.step(step);
        CHECK(jumped["/layer/a/item"] == played["/layer/a/item"]);
        CHECK(jumped["/layer/a/clip_position"] == Approx(played["/layer/a/clip_position"]).epsilon(1e-4));
    }
}

TEST_CASE("a reload seeks only if the file's clip_position has changed, and Save as leaves it out") {
    PerformanceRig rig(oneClip("clip_position: 0.25, clip_rate: 0.01"));
    rig.folder.write("a.mp4");
    rig.start();
    rig.run();
    rig.send("/layer/a/clip_position", 0.5);
    const auto positionAfterSaving = [&rig](const std::string& keys) {
        rig.writeSet(oneClip(keys + ", clip_rate: 0.01"));
        rig.run();
        return rig.plan.portals.at(0).values["clip_position"];
    };
    CHECK(positionAfterSaving("clip_position: 0.25, size: 1") == Approx(0.5).epsilon(0.02));
    CHECK(positionAfterSaving("clip_position: 0.75, size: 1") == Approx(0.75).epsilon(0.02));
    for (const Setting& setting : rig.performance().session().current().show.settings)
        CHECK_FALSE(contains(setting.address, "clip_position"));
}

}  // namespace pvj::test
