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

}  // namespace pvj::test
