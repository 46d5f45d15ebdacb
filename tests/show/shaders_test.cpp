#include <fmt/core.h>

#include <random>

#include "support/shaders.hpp"

namespace pvj::test {
namespace {

/// How far each picture after the first has come in over those under it.
std::map<std::string, double> progressOf(const Portal& portal) {
    std::map<std::string, double> progress;
    double sum = 0;
    for (const PictureShare& share : portal.pictures) {
        sum += share.weight;
        progress[share.source.name] = share.weight / sum;
    }
    return progress;
}

}  // namespace

TEST_CASE("a generator's time is the integral of clip_rate, and an effect's that of the master's speed") {
    ShowRig rig("layers: [{name: a, image: stars, clip_beats: 4, clip_mode: clear, effects: [mirror]}]");
    const auto generatorTime = [&rig] { return rig.portal().pictures.at(0).clipSeconds; };
    const auto effectTime = [&rig] { return rig.plan.layerShaders.at("a").effects.at(0).time; };
    rig.run(10);
    rig.send("/layer/a/clip_rate", 3.0);
    rig.send("/master/speed", 0.5);
    rig.run(2);
    CHECK(generatorTime() == Approx(16));
    CHECK(effectTime() == Approx(11));

    rig.send("/layer/a/clip_pause");
    rig.run(1);
    CHECK(generatorTime() == Approx(16));
    rig.send("/master/freeze");
    rig.run(1);
    CHECK(effectTime() == Approx(11.5));
    CHECK(rig["/layer/a/aspect"] == Approx(16.0 / 9));
}

TEST_CASE("an effect that is at mix 0, loading or broken is not in the plan") {
    ShowRig rig(
        "master: {effects: [{name: m, shader: mirror, mix: 0}, {name: g, shader: grain}]}\nlayers: []\nrack: []");
    REQUIRE(rig.plan.effects.size() == 1);
    CHECK(rig.loader.requested.size() == 2);
    rig.send("/master/fx/m/mix", 0.25);
    rig.loader.broken = {rig.plan.effects[0].file};
    rig.step();
    REQUIRE(rig.plan.effects.size() == 1);
    CHECK(rig.plan.effects[0].place == "/master/fx/m/");
    CHECK(rig.plan.effects[0].mix == 0.25);
}

TEST_CASE("an event is true in one drawn frame") {
    ShowRig rig("master: {effects: [echo]}\nlayers: []");
    const auto isTrueInNextFrame = [&rig] {
        rig.step();
        return rig.plan.effects.at(0).values.at("clear") == Value(1.0);
    };
    CHECK_FALSE(isTrueInNextFrame());
    rig.send("/master/fx/echo/clear");
    rig.input.isDrawn = false;
    rig.step();
    rig.input.isDrawn = true;
    CHECK(isTrueInNextFrame());
    CHECK_FALSE(isTrueInNextFrame());
}

TEST_CASE("the plan has sound only while a shader listens") {
    ShowRig rig("layers: [{name: a, image: spectrum}]");
    CHECK_FALSE(rig.show.needsAudio());
    rig.loader.listening = rig.loader.requested;
    rig.input.audio.sound.spectrum[3] = 9;
    rig.step();
    CHECK(rig.plan.sound == rig.input.audio.sound);
    CHECK(rig.show.needsAudio());
}

TEST_CASE("an interrupted transition plays on under the next, even on the way back") {
    ShowRig rig("playlists: {p: {items: [p], fade: 1s, transition: portal}}\nlayers: [{name: a, playlist: p}]");
    rig.send("/layer/a/next");
    rig.run(0.5);
    CHECK(rig.plan.transitions.contains("p"));
    rig.send("/layer/a/previous");
    rig.run(0.25);
    const std::vector<PictureShare>& pictures = rig.portal().pictures;
    REQUIRE(pictures.size() == 3);
    CHECK(pictures[2].source.name == "p/1");
    CHECK(pictures[2].weight == Approx(0.25));
    CHECK(pictures[1].weight / (pictures[0].weight + pictures[1].weight) == Approx(0.75));
    rig.run(0.8);
    CHECK(rig.portal().pictures.size() == 1);
    CHECK(rig.plan.transitions.empty());
}

TEST_CASE("however fast a playlist is stepped, no transition jumps or runs backwards") {
    ShowRig rig("playlists: {p: {items: [p], fade: 2s, transition: wipe}}\nlayers: [{name: a, playlist: p}]");
    std::mt19937 random(5);
    for (int frame = 0; frame < 3000; ++frame) {
        const Portal before = rig.portal();
        if (random() % 12 == 0) rig.send("/layer/a/next");
        rig.step();
        const std::vector<PictureShare>& now = rig.portal().pictures;
        REQUIRE(now.size() <= kMaxMixedPictures);
        for (int file = 1; file <= 5; ++file) {
            const std::string name = fmt::format("p/{}", file);
            double weightBefore = 0;
            for (const PictureShare& share : before.pictures)
                weightBefore += share.source.name == name ? share.weight : 0;
            REQUIRE(std::abs(rig.weightOf(name) - weightBefore) < 0.1);
        }
        const std::string newest = now.back().source.name;
        if (before.pictures.back().source.name == newest)
            REQUIRE(progressOf(rig.portal()).at(newest) >= progressOf(before).at(newest));
    }
}

TEST_CASE("a playlist dissolves while its transition is not ready") {
    ShowRig rig("playlists: {p: {items: [p], fade: 1s, transition: portal}}\nlayers: [{name: a, playlist: p}]");
    rig.loader.broken = {rig.show.set()->playlists[0].transition.file};
    rig.send("/layer/a/next");
    rig.run(0.5);
    CHECK(rig.weightOf("p/2") == Approx(0.5));
    CHECK(rig.plan.transitions.empty());
}

}  // namespace pvj::test
