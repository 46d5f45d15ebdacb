#include <fmt/core.h>

#include "base/named.hpp"
#include "show/autopilot/choices.hpp"
#include "show/seek.hpp"
#include "support/rig.hpp"

namespace pvj::test {
namespace {

/// The tempo is 120, so a bar lasts two seconds and a phrase sixteen.
constexpr double kBar = 2;
constexpr double kPhrase = 16;

std::string listeningSet(const std::string& moreKeys = "") {
    std::string text = "layers: [{name: a, image: a.jpg}]\nautopilot: {on: true, listen: true, bars: 8" + moreKeys;
    text += "}\nscenes:\n";
    for (int number = 0; number <= 10; ++number) {
        text += fmt::format("  s{0}: {{energy: {1}, transition: dissolve, values: {{/layer/a/x: {1}}}}}\n", number,
                            number / 10.0);
    }
    return text + "  mine: {values: {/layer/a/y: 1}}\n";
}

enum class Music { NoInput, Silence, Pads, Kicks, Riser };

struct AutopilotRig : ShowRig {
    struct Change {
        double seconds = 0;
        std::string scene;
    };
    using ShowRig::ShowRig;

    void play(Music music, double seconds) {
        constexpr double kStep = 0.05;
        for (long frame = 0; frame < std::lround(seconds / kStep); ++frame) {
            input.audio.music.passage = passageOf(music);
            input.audio.music.tension = music == Music::Riser ? static_cast<double>(frame + 1) * kStep / seconds : 0;
            const std::string before = scene();
            step(kStep);
            ++frames;
            if (scene() != before) changes.push_back({static_cast<double>(frames) * kStep, scene()});
        }
    }
    /// As a listener would have it: kicks after a quiet passage are a drop for eight bars.
    MusicPassage passageOf(Music music) {
        if (music == Music::NoInput) return MusicPassage::NoInput;
        if (music == Music::Silence) return MusicPassage::Silence;
        if (music != Music::Kicks) return MusicPassage::Calm;
        if (input.audio.music.isQuiet()) dropEnd = frames + 320;
        return frames < dropEnd ? MusicPassage::Drop : MusicPassage::Beat;
    }
    std::string scene() const { return show.deck().scenes().state().active; }
    double energy(const std::string& name) const {
        return set.show.scenes[indexNamed(set.show.scenes, name).value()].energy.value();
    }
    MusicPassage passage() const { return static_cast<MusicPassage>((*this)["/autopilot/hears"]); }

    long frames = 0;
    long dropEnd = 0;
    std::vector<Change> changes;
};

}  // namespace

TEST_CASE("the look that a mix sends to the cue no longer has the autopilot's next scene") {
    AutopilotRig rig(listeningSet());
    const auto nextInList = [&rig] { return Deck(rig.show.capture().live, {}).store().number("/scene/upcoming"); };
    for (int step = 0; step < 400 && rig["/scene/upcoming"] == nextInList(); ++step) rig.play(Music::Kicks, 0.25);
    REQUIRE(rig["/scene/upcoming"] != nextInList());
    rig.send("/cue/on");
    // A cut, so that the autopilot has no frame in which to give way.
    rig.send("/mix/beats", 0.0);
    rig.send("/mix/quantize", std::string("none"));
    rig.send("/mix/go");
    rig.send("/autopilot/on");
    for (int frame = 0; frame < 600 && rig.show.swaps() == 0; ++frame) rig.step();
    REQUIRE(rig.show.swaps() == 1);
    const Show restored = Show(rig.show.capture());
    CHECK(rig["/cue/scene/upcoming"] == restored.number(rig.target("/cue/scene/upcoming")));
}

TEST_CASE("an autopilot does not listen unless its set says so, and listening opens no input") {
    const ShowRig plain("layers: [{name: a, image: a.jpg}]\nautopilot: {on: true}");
    CHECK(plain["/autopilot/listen"] == 0);
    CHECK_FALSE(ShowRig(listeningSet()).show.needsAudio());
}

TEST_CASE("without music it changes on phrases, rises and falls, and plays everything but the performer's scenes") {
    AutopilotRig rig(listeningSet());
    rig.play(Music::NoInput, 40 * kPhrase + 1);
    REQUIRE(rig.changes.size() == 40);
    std::set<std::string> played;
    std::vector<double> energies;
    for (std::size_t index = 0; index < rig.changes.size(); ++index) {
        const AutopilotRig::Change& change = rig.changes[index];
        CHECK(std::abs(change.seconds - kPhrase * static_cast<double>(index + 1)) < 0.051);
        REQUIRE(change.scene != "mine");
        if (index >= 2) CHECK(change.scene != rig.changes[index - 2].scene);
        played.insert(change.scene);
        energies.push_back(rig.energy(change.scene));
    }
    CHECK(played.size() == 11);
    // The first change begins the second phrase, so the second wave begins with the eighth.
    for (auto wave = energies.begin() + 7; energies.end() - wave >= 8; wave += 8) {
        CHECK(*std::min_element(wave, wave + 8) <= autopilot::kCalmUpTo);
        CHECK(*std::max_element(wave, wave + 8) >= 0.8);
    }
}

TEST_CASE("it is calm in a breakdown, cuts to a strong scene on the drop, and counts phrases from there") {
    AutopilotRig rig(listeningSet(", macro: 1"));
    rig.play(Music::Kicks, 10 * kBar);
    CHECK(rig.passage() == MusicPassage::Beat);
    CHECK(rig.energy(rig.scene()) > autopilot::kCalmUpTo);

    rig.play(Music::Pads, 3 * kBar);
    CHECK(rig.passage() == MusicPassage::Calm);
    CHECK(rig.energy(rig.scene()) <= autopilot::kCalmUpTo);
    CHECK(rig["/macro/1"] < 0.2);
    rig.play(Music::Pads, 8 * kBar);
    CHECK(rig.energy(rig.scene()) <= autopilot::kCalmUpTo);

    rig.play(Music::Kicks, 0.05);
    CHECK(rig.passage() == MusicPassage::Drop);
    CHECK(rig.energy(rig.scene()) >= 0.8);
    CHECK(rig.plan.parts.empty());
    const double drop = rig.changes.back().seconds;
    rig.changes.clear();
    rig.play(Music::Kicks, 1.95);
    CHECK(rig["/macro/1"] == Approx(0.75));
    rig.play(Music::Kicks, kPhrase);
    REQUIRE(rig.changes.size() == 1);
    CHECK(std::abs(rig.changes[0].seconds - drop - kPhrase) < 0.11);
}

TEST_CASE(
    "through a riser it raises its macro, changes ever sooner to ever stronger scenes, and still cuts on the drop") {
    AutopilotRig rig(listeningSet(", macro: 1"));
    rig.play(Music::Kicks, kPhrase);
    rig.play(Music::Pads, kPhrase - 0.05);
    const double calmMacro = rig["/macro/1"];
    rig.play(Music::Pads, 0.1);
    rig.changes.clear();
    rig.play(Music::Riser, kPhrase - 0.1);
    REQUIRE(rig.changes.size() == 3);
    CHECK(rig.changes[0].seconds == Approx(2.5 * kPhrase).epsilon(0.002));
    CHECK(rig.changes[1].seconds == Approx(2.75 * kPhrase).epsilon(0.002));
    CHECK(rig.changes[2].seconds == Approx(2.875 * kPhrase).epsilon(0.002));
    CHECK(rig.energy(rig.scene()) > autopilot::kCalmUpTo);
    CHECK(rig["/macro/1"] > calmMacro + 0.08);
    CHECK(rig["/macro/1"] < 0.25);

    SUBCASE("a drop") {
        rig.play(Music::Kicks, 0.05);
        CHECK(rig.changes.size() == 4);
        CHECK(rig.energy(rig.scene()) >= 0.8);
    }
    SUBCASE("a riser that leads to nothing") {
        rig.play(Music::Pads, 2 * kBar);
        CHECK(rig.energy(rig.scene()) <= autopilot::kCalmUpTo);
        CHECK(rig["/macro/1"] == Approx(calmMacro));
    }
}

TEST_CASE("a drop that is heard a beat before the bar line leaves the changes on the bars") {
    AutopilotRig rig(listeningSet());
    rig.send("/tempo/source", std::string("audio"));
    for (int frame = 1; frame <= 700; ++frame) {
        rig.input.beat = BeatReading{.bpm = 120, .beat = frame * 0.1};
        rig.play(frame < 310 ? Music::Pads : Music::Kicks, 0.05);
    }
    CHECK(rig.changes.back().seconds == Approx(2 * kPhrase).epsilon(0.002));
}

TEST_CASE("with the beat from audio it changes on the phrases that are heard, also after the count was corrected") {
    AutopilotRig rig(listeningSet());
    rig.send("/tempo/source", std::string("audio"));
    double beat = 0;
    const auto playOnBeat = [&](Music music, double seconds) {
        for (long frame = 0; frame < std::lround(seconds * 20); ++frame) {
            rig.input.beat = BeatReading{.bpm = 120, .beat = beat += 0.1};
            rig.play(music, 0.05);
            if (!rig.changes.empty() && rig.input.audio.music.corrections > 0) return;
        }
    };
    playOnBeat(Music::Pads, 3 * kBar);
    playOnBeat(Music::Kicks, 10 * kBar);
    rig.changes.clear();
    beat += 6;
    rig.input.audio.music.corrections = 6;
    playOnBeat(Music::Kicks, 2 * kPhrase);
    REQUIRE(rig.changes.size() == 1);
    CHECK(std::abs(std::remainder(beat, 32.0)) < 0.11);
}

TEST_CASE("in silence it goes to a calm scene and stays there") {
    AutopilotRig rig(listeningSet(", macro: 1"));
    rig.play(Music::Kicks, 10 * kBar);
    rig.play(Music::Silence, 3 * kBar);
    CHECK(rig.passage() == MusicPassage::Silence);
    CHECK(rig.energy(rig.scene()) <= autopilot::kCalmUpTo);
    rig.changes.clear();
    rig.play(Music::Silence, 4 * kPhrase);
    CHECK(rig.changes.empty());
    CHECK(rig["/macro/1"] == 0);
}

TEST_CASE("it gives way to a hand, even at a drop, and comes back after its wait or when told to") {
    AutopilotRig rig(listeningSet(", macro: 1, wait: 16"));
    rig.play(Music::Kicks, 10 * kBar);
    rig.changes.clear();
    rig.send("/macro/1", 0.9);
    rig.play(Music::Pads, 4 * kBar);
    rig.play(Music::Kicks, 4 * kBar);
    CHECK(rig["/autopilot/waiting"] == 1);
    CHECK(rig.changes.empty());
    CHECK(rig["/macro/1"] == 0.9);

    SUBCASE("after its wait") {
        rig.play(Music::Kicks, 7.9 * kBar);
        CHECK(rig.changes.empty());
    }
    SUBCASE("when told to") {
        rig.send("/autopilot/on");
    }
    rig.play(Music::Kicks, 1.1 * kPhrase);
    CHECK(rig["/autopilot/waiting"] == 0);
    CHECK_FALSE(rig.changes.empty());
}

TEST_CASE("a hand on its macro stops its glide, and tapping the beat is no hand") {
    AutopilotRig rig(listeningSet(", macro: 1"));
    rig.send("/tempo/tap");
    rig.play(Music::Kicks, 0.25);
    CHECK(rig["/autopilot/waiting"] == 0);
    REQUIRE(rig["/macro/1"] > 0);
    rig.send("/macro/1", 0.01);
    rig.play(Music::Kicks, kBar);
    CHECK(rig["/macro/1"] == 0.01);
}

TEST_CASE("it never takes a scene without an energy away from the performer") {
    AutopilotRig rig(listeningSet());
    rig.send("/scene/recall", 12.0);
    rig.play(Music::NoInput, 5 * kPhrase);
    CHECK(rig.scene() == "mine");
    rig.send("/autopilot/on");
    rig.play(Music::NoInput, 1.1 * kPhrase);
    CHECK(rig.scene() != "mine");
}

TEST_CASE("an opening gives each of its scenes two bars") {
    AutopilotRig rig(listeningSet(", opening: s0 s7 s7 s2"));
    rig.play(Music::NoInput, 7 * kBar);
    REQUIRE(rig.changes.size() == 2);
    CHECK(rig.changes[0].scene == "s7");
    CHECK(std::abs(rig.changes[0].seconds - 2 * kBar) < 0.051);
    CHECK(rig.changes[1].scene == "s2");
    CHECK(std::abs(rig.changes[1].seconds - 6 * kBar) < 0.051);
}

TEST_CASE("a calm scene comes in more slowly than a strong one, and no transition follows itself") {
    for (std::uint64_t random = 0; random < 12; ++random) {
        const autopilot::Change calm = autopilot::chooseChange({.from = 0.6, .to = 0.2, .random = random});
        const autopilot::Change strong = autopilot::chooseChange({.from = 0.6, .to = 0.9, .random = random});
        CHECK(calm.beats >= 2 * strong.beats);
        CHECK(strong.beats > 0);
        const autopilot::ChangeWish again{.from = 0.6, .to = 0.2, .last = calm.transition, .random = random};
        CHECK(autopilot::chooseChange(again).transition != calm.transition);
    }
}

TEST_CASE("a jump into the autopilot's night lands on the frame that playing reaches") {
    constexpr double kFramesASecond = 10;
    constexpr int kFrames = 2345;
    ShowRig played(listeningSet());
    for (int frame = 1; frame <= kFrames; ++frame) played.step(frame / kFramesASecond - (frame - 1) / kFramesASecond);
    ShowRig jumped(listeningSet());
    for (const double step : stepsToReach(kFrames / kFramesASecond, jumped.show, kFramesASecond)) jumped.step(step);
    CHECK(played.show.capture().autopilot.changes > 10);
    CHECK(jumped.show.capture().autopilot.played == played.show.capture().autopilot.played);
    CHECK(jumped.plan == played.plan);
}

}  // namespace pvj::test
