#include "formats/state/take.hpp"

#include "support/rig.hpp"

namespace pvj::test {

TEST_CASE("a take replays to the same values frame for frame, and one cut anywhere plays up to its end") {
    Diagnostics diagnostics;
    ShowDescription description = loadSet(dataFolder() / "sets/demo.yaml", diagnostics).show;
    description.seed = 7;
    Show live(description);
    FakeLoader loader;
    live.advance({12.3}, loader);
    const Snapshot start = snapshotOf(live, "demo.yaml");
    std::string take = std::string(kTakeHeader) + takeLines(start);
    const std::size_t firstFrame = take.size();

    const auto valuesOf = [](const Show& show) {
        std::vector<double> values;
        for (ParamId id = 0; id < show.store().all().size(); ++id) {
            const Parameter& parameter = show.store()[id];
            if (!parameter.spec->readOnly())
                values.push_back(parameter.spec->kind == Kind::Color ? std::get<Color>(parameter.value).g
                                                                     : show.effective(id));
        }
        return values;
    };
    std::vector<std::vector<double>> recorded;
    for (std::uint64_t frame = 0; frame < 400; ++frame) {
        const ParamId id = randomAt(1, frame) % live.store().all().size();
        const double amount = static_cast<double>(randomAt(2, frame) % 1000) / 999;
        const Value value = live.store()[id].spec->kind == Kind::Color
                                ? Value(Color{amount, amount / 3, 0})
                                : valueAt(amount, live.store()[id].knob, Taper::Linear);
        const Command command{{id}, value, {}, amount / 7, amount / 100};
        take += takeLine(command, live.store());
        live.apply(command);
        FrameInput input{kFrame + amount / 100};
        input.audio = {{amount, 1 - amount, 0, 0}, frame % 9 == 0};
        if (frame > 200) input.beat = BeatReading{130.123, 30 + static_cast<double>(frame) / 22};
        take += takeLine(input);
        live.advance(input, loader);
        recorded.push_back(valuesOf(live));
    }

    const Folder folder;
    for (const std::size_t length : {take.size(), take.size() - 1, (take.size() + firstFrame) / 2}) {
        TakeReader reader(folder.write("a.take", take.substr(0, length)));
        Show replay({});
        std::size_t frame = 0;
        while (const std::optional<FrameInput> input = reader.next(replay)) {
            replay.advance(*input, loader);
            const std::vector<double> values = valuesOf(replay);
            REQUIRE(values.size() == recorded.at(frame).size());
            // A snapshot holds values to a millionth.
            for (std::size_t at = 0; at < values.size(); ++at) {
                if (std::abs(values[at] - recorded[frame][at]) > 1e-4)
                    FAIL("frame ", frame, " value ", at, ": ", values[at], " was ", recorded[frame][at]);
            }
            ++frame;
        }
        CHECK(frame >= (length == take.size() ? 400 : length + 1 == take.size() ? 399 : 150));
    }
}

TEST_CASE("what is not a take is refused with its line") {
    const Folder folder;
    CHECK_THROWS_AS(TakeReader(folder.write("a", "version: 1\n")), Failure);
    CHECK_THROWS_WITH(TakeReader(folder.write("a", "portalvj take 2\n")), doctest::Contains("newer"));
    Show show({});
    CHECK_THROWS_WITH(TakeReader(folder.write("a", "portalvj take 1\nf 0 nan\n")).next(show),
                      doctest::Contains("a:2:1"));
}

}  // namespace pvj::test
