#include "support/dance_floor.hpp"

namespace pvj::test {
namespace {

/// A bar lasts two seconds.
constexpr double kBpm = 120;
constexpr double kDropSeconds = 32;
constexpr Groove kFull{.kick = "x...x...x...x...",
                       .snare = "....x.......x...",

                       .hat = "..x...x...x...x.",
                       .hasChords = true,
                       .hasBassLine = true};
constexpr Groove kBreakdown{.hasChords = true, .hasBassLine = true};
constexpr Groove kBuild{.hasChords = true, .hasBassLine = true, .hasRiser = true};

/// Eight bars of drums, four in which the bass line goes on, four with a riser too, and six of drums again.
DanceFloor& playTrack(DanceFloor& club, double gain) {
    club.skipBeats(-club.beat());
    for (auto [groove, seconds] : {std::pair(kFull, 16), {kBreakdown, 8}, {kBuild, 8}, {kFull, 12}}) {
        groove.gain = gain;
        club.play(groove, kBpm, seconds);
    }
    return club;
}

/// The share of that time in which `musicAt` gives the passage.
double shareOfPassage(const std::function<HeardMusic(double)>& musicAt, Range seconds, MusicPassage passage) {
    constexpr int kLooks = 200;
    int found = 0;
    for (int look = 0; look < kLooks; ++look)
        found += musicAt(std::lerp(seconds.low, seconds.high, look / (kLooks - 1.0))).passage == passage ? 1 : 0;
    return static_cast<double>(found) / kLooks;
}

}  // namespace

TEST_CASE("a breakdown is heard under its bass line, with its build and its drop, loud or quiet") {
    for (const double gain : {1.0, 0.4}) {
        CAPTURE(gain);
        DanceFloor club;
        playTrack(club, gain);
        const auto live = [&club](double seconds) {
            return club.steps.at(static_cast<std::size_t>(seconds / kStepSeconds)).heard.music;
        };
        CHECK(shareOfPassage(live, {0, 16}, MusicPassage::Beat) == 1);
        CHECK(shareOfPassage(live, {20, kDropSeconds - 0.05}, MusicPassage::Calm) == 1);
        CHECK(shareOfPassage(live, {kDropSeconds + 0.25, 43}, MusicPassage::Drop) == 1);
        CHECK(live(22).tension == 0);
        CHECK(live(31.5).tension > 0.5);
        CHECK(live(33).tension == 0);
        // The drop has started a phrase.
        CHECK(std::abs(std::remainder(club.reading().value_or(HeardBeat{}).beat - club.beat(), 32.0)) < 0.1);
    }
}

TEST_CASE("a bar without the kick is neither a breakdown nor followed by a drop") {
    DanceFloor club;
    club.skipBeats(-club.beat());
    club.play(kFull, kBpm, 14);
    club.play(kBreakdown, kBpm, 2);
    club.play(kFull, kBpm, 4);
    for (const MusicListener::Step& step : club.steps) REQUIRE(step.heard.music.passage == MusicPassage::Beat);
}

TEST_CASE("silence is heard after a second and a half") {
    MusicListener listener(kQuickRate);
    listener.feed(DanceFloor().synthesise(kFull, kBpm, 4));
    listener.feed(std::vector<float>(kQuickRate));
    CHECK(listener.heard().music.passage == MusicPassage::Beat);
    listener.feed(std::vector<float>(kQuickRate));
    CHECK(listener.heard().music.passage == MusicPassage::Silence);
}

TEST_CASE("a song that is heard first has its beat from the start, and its drop on the bar line") {
    DanceFloor club;
    const WholeSong song(playTrack(club, 1).steps);
    for (int tenths = -10; tenths < 460; ++tenths) {
        CAPTURE(tenths);
        const HeardBeat beat = song.at(tenths / 10.0).beat.value_or(HeardBeat{});
        REQUIRE(std::abs(beat.bpm - kBpm) < 0.5);
        REQUIRE(std::abs(std::remainder(beat.beat - tenths / 5.0, 4.0)) < 0.06);
    }
    const auto whole = [&song](double seconds) { return song.at(seconds).music; };
    CHECK(shareOfPassage(whole, {17.5, kDropSeconds - 0.03}, MusicPassage::Calm) == 1);
    CHECK(shareOfPassage(whole, {kDropSeconds + 0.03, 43}, MusicPassage::Drop) == 1);
    CHECK(whole(kDropSeconds - 0.05).tension > 0.95);
    CHECK(whole(50).passage == MusicPassage::Silence);
}

TEST_CASE("a song that is heard first changes its beat at a cut, not seconds later") {
    DanceFloor club;
    club.play(kTechnoGroove, 124, 15);
    const double beatAtCut = club.beat();
    club.play(kBreakbeatGroove, 170, 15);
    const WholeSong song(club.steps);
    CHECK(song.at(14).beat.value_or(HeardBeat{}).bpm == doctest::Approx(124).epsilon(0.004));
    const HeardBeat after = song.at(16).beat.value_or(HeardBeat{});
    CHECK(after.bpm == doctest::Approx(170).epsilon(0.004));
    CHECK(std::abs(std::remainder(after.beat - beatAtCut - 170.0 / 60, 1.0)) < 0.1);
}

TEST_CASE("a song with no beat, or no sound at all, has none when it is heard first") {
    DanceFloor club;
    club.play(kNoDrums, 120, 8);
    CHECK(!WholeSong(club.steps).at(4).beat);
    CHECK(!WholeSong({}).at(0).beat);
}

TEST_CASE("a song that is heard first keeps a drop whose riser was taken for the kick") {
    std::vector<MusicListener::Step> steps;
    const auto add = [&steps](MusicPassage passage, double untilSeconds, float calm, float drop) {
        while (static_cast<double>(steps.size()) * kStepSeconds < untilSeconds) {
            const HeardBeat beat{.bpm = kBpm, .beat = static_cast<double>(steps.size() + 1) * kStepSeconds * 2};
            steps.push_back({.heard = {.music = {.passage = passage, .track = 1}, .beat = beat},
                             .support = 1,
                             .agreement = 1,
                             .calm = calm,
                             .drop = drop});
        }
    };
    add(MusicPassage::Beat, 16, 0, 0);
    add(MusicPassage::Calm, 26, 1, 0);
    add(MusicPassage::Beat, kDropSeconds + 0.1, 0, 0);
    add(MusicPassage::Drop, kDropSeconds + 0.5, 0, 1);
    add(MusicPassage::Drop, 40, 0, 0);
    const WholeSong song(steps);
    CHECK(song.at(kDropSeconds - 0.03).music.passage == MusicPassage::Calm);
    CHECK(song.at(kDropSeconds + 0.03).music.passage == MusicPassage::Drop);
}

}  // namespace pvj::test
