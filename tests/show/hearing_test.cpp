#include "support/rig.hpp"

namespace pvj::test {
namespace {

/// A show that follows a listener, while the real music runs at 120 BPM from beat 0.
struct HearingRig : ShowRig {
    explicit HearingRig(const std::string& more = "")
        : ShowRig("tempo: {source: audio}\nlayers: [{name: a, image: a.jpg}]\n" + more) {
        input.audio.music = {.passage = MusicPassage::Beat, .track = 1};
    }

    void play(double beats) {
        for (long frame = 0; frame < std::lround(beats * 20); ++frame) {
            trueBeat += 0.05;
            input.beat.reset();
            if (hasBeat) input.beat = BeatReading{.bpm = 120 * heardRatio, .beat = trueBeat * heardRatio + heardAhead};
            if (input.beat) input.beat->isKnownAhead = isKnownAhead;
            step(0.025);
        }
    }
    void tapFourBeats() {
        for (int tap = 0; tap < 4; ++tap) {
            send("/tempo/tap");
            play(1);
        }
    }
    void correctBy(double beats) {
        heardAhead += beats;
        input.audio.music.corrections += beats;
    }
    double beatsOff(double period) const {
        return std::abs(std::remainder(show.clock().music().beat - trueBeat, period));
    }

    double trueBeat = 0;
    double heardRatio = 1;
    double heardAhead = 0;
    bool hasBeat = true;
    bool isKnownAhead = false;
};

}  // namespace

TEST_CASE("the show takes the bar that is heard, and its beat does not jump when that is corrected") {
    HearingRig rig;
    rig.heardAhead = 1.5;
    rig.play(8);
    CHECK(rig.beatsOff(4) == Approx(1.5).epsilon(0.01));
    rig.correctBy(2.5);
    for (int frame = 0; frame < 80; ++frame) {
        const double before = rig.show.clock().music().beat;
        rig.play(0.05);
        REQUIRE(Range{0.02, 0.08}.contains(wrap(rig.show.clock().music().beat - before, 1)));
    }
    CHECK(rig.beatsOff(4) < 0.01);
}

TEST_CASE("taps and the one settle the beat and the bar, whatever the listener thinks later, until other music comes") {
    HearingRig rig;
    rig.heardAhead = 1.5;
    rig.play(8);
    rig.tapFourBeats();
    CHECK(rig.beatsOff(1) < 0.01);
    rig.send("/tempo/downbeat");
    rig.play(1);
    CHECK(rig.beatsOff(4) < 0.01);
    for (const double correction : {1.0, 0.5, 0.25, 18.0, 3.25}) {
        CAPTURE(correction);
        rig.correctBy(correction);
        rig.play(0.05);
        CHECK(rig.beatsOff(4) < 0.01);
    }

    SUBCASE("the same music at half its tempo") {
        rig.heardRatio = 0.5;
        rig.heardAhead = 101;
        rig.input.audio.music = {.passage = MusicPassage::Beat, .track = 2};
        rig.play(4);
        CHECK(rig.beatsOff(4) < 0.01);
    }
    SUBCASE("a cut") {
        rig.heardRatio = 1.1;
        rig.input.audio.music = {.passage = MusicPassage::Beat, .track = 2};
        rig.play(4);
        const double heard = rig.trueBeat * rig.heardRatio + rig.heardAhead;
        CHECK(std::abs(std::remainder(rig.show.clock().music().beat - heard, 4.0)) < 0.01);
    }
}

TEST_CASE("taps alone settle the beat, and leave the bar to the listener") {
    HearingRig rig;
    rig.heardAhead = 1.5;
    rig.play(8);
    rig.tapFourBeats();
    REQUIRE(rig.beatsOff(4) > 0.9);
    rig.correctBy(2.5);
    rig.play(0.05);
    CHECK(rig.beatsOff(4) < 0.01);
}

TEST_CASE("the one alone puts right the bar and an off-beat, and forgives a late hand") {
    for (const double ahead : {0.0, 0.5, 1.0, 2.5, 3.5}) {
        CAPTURE(ahead);
        HearingRig rig;
        rig.heardAhead = ahead;
        rig.play(8.1);
        rig.send("/tempo/downbeat");
        rig.play(3);
        CHECK(rig.beatsOff(4) < 0.01);
    }
}

TEST_CASE("taps put right a beat that is a quarter off, and leave alone one that is right") {
    HearingRig rig;
    rig.heardAhead = 0.25;
    rig.play(8);
    rig.tapFourBeats();
    CHECK(rig.beatsOff(4) < 0.01);
    rig.send("/tempo/downbeat");
    rig.play(4.1);
    rig.tapFourBeats();
    CHECK(rig.beatsOff(4) < 0.01);
}

TEST_CASE("the one does not outlast the input, though the next listener counts its tracks from 1 again") {
    HearingRig rig;
    rig.heardAhead = 1;
    rig.play(8);
    rig.send("/tempo/downbeat");
    rig.play(4);
    rig.hasBeat = false;
    rig.play(4);
    rig.hasBeat = true;
    rig.heardAhead = 0;
    rig.trueBeat += 1.25;
    rig.play(4);
    CHECK(rig.beatsOff(4) < 0.01);
}

TEST_CASE("taps put right a beat that is heard at two thirds of its tempo, or at any such ratio") {
    for (const double ratio : {2.0 / 3, 0.75, 4.0 / 3, 1.5, 0.5}) {
        CAPTURE(ratio);
        HearingRig rig;
        rig.heardRatio = ratio;
        rig.heardAhead = 1;
        rig.play(8);
        rig.tapFourBeats();
        rig.play(32);
        CHECK(rig["/tempo/bpm"] == Approx(120));
        CHECK(rig.beatsOff(1) < 0.01);
    }
}

TEST_CASE("the one that was marked before a beat was found is kept if that beat is in step") {
    HearingRig rig;
    rig.hasBeat = false;
    rig.input.audio.music.track = 0;
    rig.play(4);
    rig.send("/tempo/downbeat");
    rig.play(2);
    rig.hasBeat = true;
    rig.heardAhead = 3;
    rig.input.audio.music.track = 1;
    rig.play(4);
    CHECK(rig.beatsOff(4) < 0.01);
}

TEST_CASE("modulators follow calm, build, drop and how sure the beat is") {
    HearingRig rig(R"(modulators:
  calm: {shape: calm, to: /layer/a/x, depth: 1}
  build: {shape: build, to: /layer/a/y, depth: 1}
  drop: {shape: drop, to: /master/level, depth: -1}
  sure: {shape: sure, to: /layer/a/opacity, depth: -0.5}
)");
    const auto ofLayer = [&rig](LayerKey key) { return rig.plan.portals.at(0).values[key]; };
    rig.input.audio.music = {.passage = MusicPassage::Calm, .tension = 0.5, .beatSureness = 0.8};
    rig.play(2);
    CHECK(ofLayer("x") == Approx(0.5));
    rig.play(4);
    CHECK(ofLayer("x") == Approx(1));
    CHECK(ofLayer("y") == Approx(0.5));
    CHECK(ofLayer("opacity") == Approx(0.6));

    rig.input.audio.music = {.passage = MusicPassage::Drop};
    rig.play(0.05);
    CHECK(ofLayer("x") == 0);
    CHECK(ofLayer("y") == 0);
    CHECK(rig["/audio/drop"] == 1);
    CHECK(rig.plan.level == 0);
    rig.play(4);
    CHECK(rig["/audio/drop"] == Approx(0.5));
    rig.play(8);
    CHECK(rig.plan.level == 1);
}

TEST_CASE("a modulator that follows the passages opens the audio input") {
    CHECK(
        ShowRig("layers: [{name: a, image: a.jpg}]\nmodulators: {m: {shape: drop, to: /layer/a/x}}").show.needsAudio());
}

TEST_CASE("a show whose beat is known ahead starts on it, with its modulators on the grid") {
    HearingRig rig("modulators: {m: {shape: saw, period: 2 bars, to: /layer/a/x, depth: 1}}");
    rig.show = Show(rig.set.show);
    rig.trueBeat = 13.45;
    rig.isKnownAhead = true;
    rig.play(0.05);
    CHECK(rig.show.clock().music().beat == Approx(13.5));
    CHECK(rig.portal().values["x"] == Approx(2 * 5.5 / 8 - 1));
}

}  // namespace pvj::test
