#include "audio/beat_tracker.hpp"

#include <doctest/doctest.h>

#include <limits>
#include <ostream>
#include <string_view>

#include "base/math.hpp"

namespace pvj::test {
namespace {

/// Low, so that minutes of sound are quick to make and to track. One test tries the usual rates.
constexpr int kQuickRate = 12000;

/// Patterns have a character for each sixteenth of a bar: `x` is a hit.
struct Groove {
    std::string_view kick = "................";
    std::string_view snare = "................";
    std::string_view bass = "................";
    std::string_view hat = "................";
    double gain = 1;
};

constexpr Groove kTechnoGroove{.kick = "x...x...x...x...", .bass = "..x...x...x...x.", .hat = "..x...x...x...x."};
constexpr Groove kBreakbeatGroove{
    .kick = "x.x.......x.....", .snare = "....x.......x...", .bass = "......x.......x.", .hat = "x.x.x.x.x.x.x.x."};
constexpr Groove kNoDrums{};

/// Plays grooves over a steady noise to a tracker, and checks throughout that its count never jumps or runs backwards.
class DanceFloor {
public:
    explicit DanceFloor(int rate = kQuickRate) : rate_(rate), tracker_(rate) {}

    std::vector<float> synthesise(const Groove& groove, double bpm, double seconds) {
        std::vector<float> samples(static_cast<std::size_t>(seconds * rate_));
        for (float& sample : samples) {
            const double sixteenths = beat_ * 4;
            const auto whole = static_cast<std::size_t>(sixteenths);
            const std::size_t step = whole % 16;
            const double since = (sixteenths - static_cast<double>(whole)) * 15 / bpm;
            const double noise = nextNoise();
            double sound = 0;
            if (groove.kick[step] == 'x') sound += 0.8 * std::sin(kTurn * (50 * since + 2 - 2 * std::exp(-since * 50)));
            if (groove.snare[step] == 'x') sound += 0.5 * noise;
            if (groove.bass[step] == 'x') sound += 0.4 * std::sin(kTurn * 60 * since);
            if (groove.hat[step] == 'x') sound += 0.05 * (noise - lastNoise_);
            sample = static_cast<float>(groove.gain * sound * std::exp(-since * 35) + 0.02 * noise);
            lastNoise_ = noise;
            beat_ += bpm / 60 / rate_;
        }
        return samples;
    }

    void play(const Groove& groove, double bpm, double seconds) {
        constexpr double kBlockSeconds = 0.1;
        bpm_ = bpm;
        for (long block = 0; block < std::lround(seconds / kBlockSeconds); ++block) {
            const std::optional<HeardBeat> before = reading();
            tracker_.feed(synthesise(groove, bpm, kBlockSeconds));
            const std::optional<HeardBeat> after = reading();
            if (!before || !after) continue;
            REQUIRE(after->beat > before->beat);
            REQUIRE(after->beat < before->beat + 0.4);
        }
    }

    void skipBeats(double beats) { beat_ += beats; }
    std::optional<HeardBeat> reading() const { return tracker_.reading(); }

    /// Within 0.5 BPM and 30 ms.
    bool readsRight() const {
        const std::optional<HeardBeat> heard = reading();
        if (!heard) return false;
        const double secondsOff = std::remainder(heard->beat - beat_, 1.0) * 60 / bpm_;
        return std::abs(heard->bpm - bpm_) <= 0.5 && std::abs(secondsOff) <= 0.03;
    }

private:
    double nextNoise() { return static_cast<double>(randomAt(7, noiseCount_++) % 2001) / 1000 - 1; }

    int rate_;
    BeatTracker tracker_;
    double bpm_ = 0;
    double beat_ = 0.3;
    std::uint64_t noiseCount_ = 0;
    double lastNoise_ = 0;
};

}  // namespace

TEST_CASE("the beat tracker locks within 10 s, on the beat and not on off-beat bass, hats or kicks") {
    for (const double bpm : {90.0, 127.3, 175.0}) {
        for (const Groove& groove : {kTechnoGroove, kBreakbeatGroove}) {
            CAPTURE(bpm);
            CAPTURE(groove.kick);
            DanceFloor club;
            club.play(groove, bpm, 10);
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

TEST_CASE("the beat tracker changes to a new track, at another tempo or only out of step") {
    DanceFloor club;
    club.play(kTechnoGroove, 124, 10);
    club.play(kBreakbeatGroove, 170, 12);
    CHECK(club.readsRight());
    club.skipBeats(0.4);
    club.play(kBreakbeatGroove, 170, 10);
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
    BeatTracker tracker(kQuickRate);
    tracker.feed(std::vector<float>(8 * kQuickRate));
    CHECK(!tracker.reading());
    DanceFloor club;
    tracker.feed(club.synthesise(kNoDrums, 120, 10));
    CHECK(!tracker.reading());
    // Each burst is as long as a syllable, and as loud as chance has it.
    for (std::uint64_t burst = 0; burst < 120; ++burst) {
        const double seconds = 0.08 + static_cast<double>(randomAt(1, burst) % 300) / 1000;
        const float gain = static_cast<float>(randomAt(2, burst) % 20);
        std::vector<float> samples = club.synthesise(kNoDrums, 120, seconds);
        for (float& sample : samples) sample *= gain;
        tracker.feed(samples);
        REQUIRE(!tracker.reading());
    }
}

TEST_CASE("the beat tracker reads the same for any length of block, and survives samples that are no numbers") {
    std::vector<float> samples = DanceFloor().synthesise(kTechnoGroove, 120, 8);
    samples[30000] = std::numeric_limits<float>::quiet_NaN();
    samples[40000] = std::numeric_limits<float>::infinity();
    samples[50000] = std::numeric_limits<float>::max();
    BeatTracker atOnce(kQuickRate);
    atOnce.feed(samples);
    CHECK(std::abs(atOnce.reading().value_or(HeardBeat{}).bpm - 120) <= 0.5);

    BeatTracker inBlocks(kQuickRate);
    for (std::span<const float> rest = samples; !rest.empty();) {
        const std::size_t length = std::min<std::size_t>(1 + randomAt(3, rest.size()) % 700, rest.size());
        inBlocks.feed({});
        inBlocks.feed(rest.first(length));
        rest = rest.subspan(length);
    }
    CHECK(inBlocks.reading() == atOnce.reading());
}

}  // namespace pvj::test
