#include "formats/state/take_reader.hpp"
#include "formats/state/take_writer.hpp"

#include "support/rig.hpp"

namespace pvj::test {

namespace {

/// The demo under random commands, with a moved downbeat and a second state half way.
struct RecordedDemo {
    RecordedDemo() {
        Diagnostics diagnostics;
        SetWithValues description = loadSet(dataFolder() / "sets/demo.yaml", diagnostics).show;
        description.seed = 7;
        Show live(description);
        live.advance({.seconds = 12.3}, loader);
        live.apply({.target = live.resolve("/tempo/downbeat").value()});
        live.advance({.seconds = kFrame}, loader);
        TakeStateWriter states;
        text += states.lines(live.capture());
        for (std::uint64_t frame = 0; frame < kFrames; ++frame) {
            if (frame == kFrames / 2) text += states.lines(live.capture());
            record(frame, live);
        }
    }

    void record(std::uint64_t frame, Show& live) {
        const ParamId id = randomAt(1, frame) % live.deck().store().size();
        const Parameter& parameter = live.parameter({id});
        const double amount = static_cast<double>(randomAt(2, frame) % 1000) / 999;
        const Value value = parameter.spec->kind == Kind::Color ? Value(Color{amount, amount / 3, 0})
                                                                : valueAt(amount, parameter.knob, Taper::Linear);
        const Target target = live.resolve(live.deck().store().address({id})).value();
        const Command command{.target = target, .value = value, .glide = amount / 7, .age = amount / 100};
        text += takeLine(command, live);
        live.apply(command);
        FrameInput input{.seconds = kFrame + amount / 100, .audio = {{amount, 1 - amount, 0, 0}, frame % 9 == 0}};
        if (frame > 300) input.beat = BeatReading{130.123, 30 + static_cast<double>(frame) / 22};
        plans.push_back(live.advance(input, loader));
        if (live.lastDecision() != Decision{}) text += takeLine(live.lastDecision());
        text += takeLine(input);
        music.push_back(live.clock().music());
    }

    /// Returns how many frames `take` has. Each must be as it was recorded.
    std::size_t replay(const std::string& take, const TakeReader::Listener& listener = {}) {
        const Folder folder;
        TakeReader reader(folder.write("a.take", take), listener);
        Show show(SetWithValues{});
        std::size_t frame = 0;
        for (; const std::optional<FrameInput> input = reader.next(show); ++frame) {
            REQUIRE_MESSAGE(show.advance(*input, loader) == plans.at(frame), frame);
            REQUIRE(show.clock().music() == music[frame]);
        }
        return frame;
    }

    static constexpr std::size_t kFrames = 400;
    FakeLoader loader;
    std::string text{kTakeHeader};
    std::vector<FramePlan> plans;
    std::vector<MusicalTime> music;
};

}  // namespace

TEST_CASE("a take replays to the same plans and beats, and one cut anywhere plays up to its end") {
    RecordedDemo demo;
    CHECK(demo.replay(demo.text) == 400);
    CHECK(demo.replay(demo.text.substr(0, demo.text.size() - 1)) == 399);
    CHECK(demo.replay(demo.text.substr(0, demo.text.rfind("\ns ") + 50)) == 200);
}

TEST_CASE("a take that is damaged part of the way plays up to there, and says so") {
    RecordedDemo demo;
    std::string damaged = demo.text;
    damaged.insert(damaged.rfind("\ns ") + 1, "f 0.016c /layer/a/radius 0 0 n 1\n");
    std::string warnings;
    CHECK(demo.replay(damaged, {.warn = [&warnings](const std::string& text) { warnings += text; }}) == 200);
    CHECK(contains(warnings, "damaged"));
}

TEST_CASE("what is not a take is refused with its line") {
    const Folder folder;
    CHECK_THROWS_AS(TakeReader(folder.write("a", "version: 1\n")), Failure);
    CHECK_THROWS_WITH(TakeReader(folder.write("a", "portalvj take 4\n")), doctest::Contains("newer"));
    Show show(SetWithValues{});
    CHECK_THROWS_WITH(TakeReader(folder.write("a", "portalvj take 1\nf 0 nan\n")).next(show),
                      doctest::Contains("a:2:1"));
}

TEST_CASE("a take gives back what was heard, and one that holds the loudness in its place still gives passages") {
    const Folder folder;
    Show show(SetWithValues{});
    const std::string start = std::string(kTakeHeader) + TakeStateWriter().lines(show.capture());
    const auto heardIn = [&](const std::string& lines) {
        TakeReader reader(folder.write("a.take", start + lines));
        std::vector<HeardMusic> heard;
        while (const std::optional<FrameInput> input = reader.next(show)) heard.push_back(input->audio.music);
        return heard;
    };
    const HeardMusic music{.passage = MusicPassage::Calm,
                           .tension = 1.0 / 3,
                           .isFull = false,
                           .beatSureness = 0.9,
                           .barSureness = 0.2,
                           .track = 7,
                           .corrections = 18.5};
    const std::string frame = takeLine(FrameInput{.seconds = 1});
    CHECK(heardIn(takeLine(FrameInput{.audio = {.music = music}}) + frame) == std::vector{music, HeardMusic{}});
    CHECK(heardIn(frame + "h 5 0 0 0 0 0 0\n" + frame).size() == 1);

    const std::string silent = "l 0 0\n" + frame;
    const std::vector<HeardMusic> old = heardIn("l 0.3 0.3\n" + frame + silent + silent + frame);
    REQUIRE(old.size() == 4);
    CHECK(old[0].passage == MusicPassage::Beat);
    CHECK(old[2].passage == MusicPassage::Silence);
    CHECK(old[3].passage == MusicPassage::NoInput);
}

}  // namespace pvj::test
