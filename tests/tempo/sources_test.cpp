#include <random>

#include "support/rig.hpp"
#include "tempo/ableton_follower.hpp"
#include "tempo/midi_clock.hpp"

namespace pvj::test {
namespace {

/// A sender of MIDI clock with normally distributed jitter of 2 ms, and the beat clock that follows it.
struct ClockRig {
    void send(std::uint8_t status, int position = 0) {
        follower.take(
            {1, {status, static_cast<std::uint8_t>(position % 128), static_cast<std::uint8_t>(position / 128)}, now});
    }

    /// Runs a frame a tick, and returns the worst errors: seconds of phase, and BPM.
    std::pair<double, double> run(double beats, bool sending = true) {
        std::pair<double, double> worst;
        for (long tick = 0; tick < std::lround(beats * 24); ++tick, beat += 1.0 / 24) {
            const double period = 60 / bpm / 24;
            now += period;
            if (sending) follower.take({1, {0xf8}, now + jitter(random)});
            const std::optional<BeatReading> reading = follower.read(now, clock.sourceBeat() + 1.0 / 24);
            if (reading) shown = Tempo::shownTempo(reading->bpm, shown);
            clock.advance(period, shown, 0, reading);
            const MusicalTime& music = clock.music();
            smooth = smooth && music.stride > 0 && music.stride < 2.5 / 24;
            worst = {std::max(worst.first, std::abs(music.beat - beat) * 60 / bpm),
                     std::max(worst.second, std::abs(shown - bpm))};
        }
        return worst;
    }

    MidiClock follower;
    BeatClock clock;
    std::mt19937 random{1};
    std::normal_distribution<double> jitter{0, 0.002};
    double now = 10, bpm = 128, beat = 0, shown = 120;
    bool smooth = true;
};

}  // namespace

TEST_CASE("MIDI clock holds phase and tempo through four hours of jitter") {
    ClockRig rig;
    rig.send(0xfa);
    rig.run(16);
    const std::pair<double, double> worst = rig.run(4 * 60 * 128);
    CHECK(worst.first < 0.005);
    CHECK(worst.second < 0.1);
    CHECK(rig.smooth);
}

TEST_CASE("a tempo change is followed within two beats") {
    for (const double next : {140.0, 90.0, 174.0, 131.0}) {
        ClockRig rig;
        rig.send(0xfa);
        rig.run(32);
        rig.bpm = next;
        rig.run(2);
        const std::pair<double, double> worst = rig.run(8);
        CHECK_MESSAGE(worst.first < 0.01, next);
        CHECK_MESSAGE(worst.second < 1, next);
        CHECK(rig.smooth);
    }
}

TEST_CASE("the beat freewheels without the clock, and follows Stop, Song Position and Continue") {
    ClockRig rig;
    rig.send(0xfa);
    rig.run(32);
    CHECK(rig.run(8, false).first < 0.005);
    rig.run(4);
    CHECK(rig.run(4).first < 0.005);
    rig.send(0xfc);
    rig.run(3.25);
    rig.send(0xf2, 402);
    rig.send(0xfb);
    rig.beat = 100.5;
    rig.run(2);
    CHECK(rig.run(4).first < 0.005);
    CHECK(rig.smooth);
}

TEST_CASE("tap, the one, nudge, half, double and the lag offset") {
    ShowRig rig("layers: []");
    rig.run(0.2);
    for (int tap = 0; tap < 5; ++tap) {
        rig.send("/tempo/tap");
        rig.step(0);
        rig.run(0.6);
    }
    CHECK(rig["/tempo/bpm"] == 100);
    CHECK(std::abs(std::remainder(rig["/tempo/beat"], 1)) < 0.01);
    rig.send("/tempo/downbeat");
    rig.step(0);
    rig.run(2.4);
    CHECK(std::abs(std::remainder(rig["/tempo/beat"], 4)) < 0.001);
    rig.send("/tempo/nudge_forward");
    rig.send("/tempo/offset", 50.0);
    rig.run(2.4);
    CHECK(std::remainder(rig["/tempo/beat"], 4) == Approx(0.1).epsilon(0.001));
    rig.send("/tempo/half");
    CHECK(rig["/tempo/bpm"] == 50);
    rig.send("/tempo/double");
    CHECK(rig["/tempo/bpm"] == 100);
}

TEST_CASE("Live's late beats and off-beat loop reports do not pull the phase") {
    AbletonFollower live;
    live.take({"/live/song/get/tempo", {120.0}}, 0);
    live.take({"/live/song/get/signature_numerator", {6.0}}, 0);
    live.take({"/live/song/get/signature_denominator", {8.0}}, 0);
    for (std::uint64_t beat = 0; beat < 32; ++beat) {
        live.take({"/live/song/get/beat", {static_cast<double>(beat)}},
                  static_cast<double>(beat) / 2 + static_cast<double>(randomAt(3, beat) % 30) / 1000);
    }
    CHECK(std::abs(*live.read(15.75)->beat - 31.5) < 0.04);
    live.take({"/live/song/get/beat", {7.0}}, 15.75);
    CHECK(std::abs(*live.read(15.75)->beat - 7.5) < 0.04);
    CHECK(live.read(16)->beatsPerBar == 3);
    live.take({"/live/song/get/is_playing", {0.0}}, 16);
    CHECK_FALSE(live.read(16)->beat);
    CHECK_FALSE(live.read(20));
}

TEST_CASE("'this is the one' shifts the bar of one source, and not of the next") {
    for (const char* first : {"internal", "audio"}) {
        ShowRig rig(std::string("layers: []\ntempo: {source: ") + first + "}");
        rig.run(1);
        rig.send("/tempo/downbeat");
        rig.run(1);
        rig.send("/tempo/source", static_cast<double>(TempoSource::Link));
        // With no peers, Link starts from this, so the bar stays where the performer put it.
        CHECK(rig.show.sourceBeat() == rig["/tempo/beat"]);

        double beat = 101;
        const auto beatsApartAfterASecond = [&] {
            for (int frame = 0; frame < 60; ++frame) {
                rig.input.beat = BeatReading{.bpm = 120, .beat = beat += 2 * kFrame};
                rig.step();
            }
            return std::abs(std::remainder(rig["/tempo/beat"] - beat, 4));
        };
        CHECK(beatsApartAfterASecond() < 0.01);
        rig.send("/tempo/downbeat");
        CHECK(beatsApartAfterASecond() == Approx(1).epsilon(0.01));
    }
}

}  // namespace pvj::test
