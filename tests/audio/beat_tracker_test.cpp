#include <limits>
#include <ostream>

#include "support/dance_floor.hpp"

namespace pvj::test {

TEST_CASE("the beat tracker locks within 15 beats, on the beat and not on off-beat bass, hats or kicks") {
    for (const double bpm : {90.0, 127.3, 175.0}) {
        for (const Groove& groove : {kTechnoGroove, kBreakbeatGroove}) {
            CAPTURE(bpm);
            CAPTURE(groove.kick);
            DanceFloor club;
            club.play(groove, bpm, 15 * 60 / bpm);
            CHECK(club.readsRight());
        }
    }
}

TEST_CASE("the beat tracker works at the usual sample rates") {
    for (const int rate : {44100, 48000, 96000}) {
        CAPTURE(rate);
        DanceFloor club(rate);
        club.play(kTechnoGroove, 133, 7);
        CHECK(club.readsRight());
    }
}

TEST_CASE("the beat tracker follows a sudden pitch move of 4%, also out of the searched tempos") {
    for (const std::pair<double, double>& move : {std::pair(175.0, 182.0), std::pair(90.0, 86.4)}) {
        const double from = move.first;
        const double to = move.second;
        CAPTURE(to);
        DanceFloor club;
        club.play(kTechnoGroove, from, 10);
        club.play(kTechnoGroove, to, 6);
        CHECK(club.readsRight());
        club.play(kTechnoGroove, to, 10);
        CHECK(club.readsRight());
    }
}

TEST_CASE("the beat tracker holds through 16 bars without drums, gives up after a minute, and locks again") {
    DanceFloor club;
    club.play(kBreakbeatGroove, 96, 20);
    for (int bar = 0; bar < 16; ++bar) {
        club.play(kNoDrums, 96, 2.5);
        REQUIRE(club.readsRight());
    }
    club.play(kNoDrums, 96, 25);
    CHECK(!club.reading());
    club.play(kTechnoGroove, 140, 10);
    CHECK(club.readsRight());
}

TEST_CASE("the beat tracker stays on the beat when the kick leaves off-beat bass and hats alone") {
    DanceFloor club;
    club.play(kTechnoGroove, 128, 12);
    club.play({.bass = kTechnoGroove.bass, .hat = kTechnoGroove.hat}, 128, 15);
    CHECK(club.readsRight());
}

TEST_CASE("the beat tracker changes to a new track within 6 s, at another tempo or only out of step") {
    DanceFloor club;
    club.play(kTechnoGroove, 124, 10);
    club.play(kBreakbeatGroove, 170, 6);
    CHECK(club.readsRight());
    club.skipBeats(0.4);
    club.play(kBreakbeatGroove, 170, 6);
    CHECK(club.readsRight());
}

TEST_CASE("the beat tracker goes on following when the input is turned down") {
    Groove quiet = kTechnoGroove;
    quiet.gain = 0.25;
    DanceFloor club;
    club.play(kTechnoGroove, 125, 10);
    club.play(quiet, 125, 12);
    club.play(quiet, 130, 8);
    CHECK(club.readsRight());
}

TEST_CASE("the beat tracker does not lock on silence, noise or uneven bursts") {
    MusicListener tracker(kQuickRate);
    tracker.feed(std::vector<float>(8 * kQuickRate));
    CHECK(!tracker.heard().beat);
    DanceFloor club;
    tracker.feed(club.synthesise(kNoDrums, 120, 10));
    CHECK(!tracker.heard().beat);
    // Each burst is as long as a syllable, and as loud as chance has it.
    for (std::uint64_t burst = 0; burst < 120; ++burst) {
        const double seconds = 0.08 + static_cast<double>(randomAt(1, burst) % 300) / 1000;
        const float gain = static_cast<float>(randomAt(2, burst) % 20);
        std::vector<float> samples = club.synthesise(kNoDrums, 120, seconds);
        for (float& sample : samples) sample *= gain;
        tracker.feed(samples);
        REQUIRE(!tracker.heard().beat);
    }
}

TEST_CASE("the beat tracker reads the same for any length of block, and survives samples that are no numbers") {
    std::vector<float> samples = DanceFloor().synthesise(kTechnoGroove, 120, 8);
    samples[30000] = std::numeric_limits<float>::quiet_NaN();
    samples[40000] = std::numeric_limits<float>::infinity();
    samples[50000] = std::numeric_limits<float>::max();
    MusicListener atOnce(kQuickRate);
    atOnce.feed(samples);
    CHECK(std::abs(atOnce.heard().beat.value_or(HeardBeat{}).bpm - 120) <= 0.5);

    MusicListener inBlocks(kQuickRate);
    for (std::span<const float> rest = samples; !rest.empty();) {
        const std::size_t length = std::min<std::size_t>(1 + randomAt(3, rest.size()) % 700, rest.size());
        inBlocks.feed({});
        inBlocks.feed(rest.first(length));
        rest = rest.subspan(length);
    }
    CHECK(inBlocks.heard() == atOnce.heard());
}

TEST_CASE("the beat tracker finds the start of the bar, wherever it comes in") {
    for (const double skipped : {0.0, 1.0, 2.0, 3.0}) {
        CAPTURE(skipped);
        Groove groove = kBreakbeatGroove;
        groove.hasChords = true;
        DanceFloor club;
        club.skipBeats(skipped);
        club.play(groove, 132, 10);
        CHECK(std::abs(std::remainder(club.reading().value_or(HeardBeat{}).beat - club.beat(), 4.0)) < 0.1);
        CHECK(club.music().barSureness > 0.6);
        CHECK(club.music().beatSureness > 0.6);
    }
}

}  // namespace pvj::test
