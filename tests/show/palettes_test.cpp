#include "show/palette/palettes.hpp"

#include "show/palette/palette_making.hpp"
#include "show/palette/ramp.hpp"
#include "support/performance_rig.hpp"

namespace pvj::test {
namespace {

const std::string kClub = R"(
playlists: {p: [p]}
palettes: {Red and white: ['#000000', '#e01030', '#ffffff']}
layers: [{name: a, playlist: act}]
)";

std::string paletteOn(const Show& show) {
    return show.wholeStore().text(kCurrentPalette);
}

std::vector<Color> colorsSeen(const Show& show) {
    const std::vector<PaletteShare> shares = show.capture().palette.shares;
    REQUIRE(shares.size() == 1);
    return shares[0].colors;
}

std::string problemsOfPalettes(const std::string& text) {
    const Folder folder;
    Diagnostics diagnostics;
    loadSet(folder.write("set.yaml", "version: 1\nlayers: [{name: a, text: A}]\n" + text), diagnostics);
    return allProblems(diagnostics);
}

}  // namespace

TEST_CASE("every shipped palette keeps the order of a picture's tones, and most of their contrast") {
    const std::vector<PaletteDescription> palettes = palettesOf({});
    REQUIRE(palettes.size() == 13);
    for (const PaletteDescription& palette : palettes) {
        if (palette.colors.empty()) continue;
        INFO(palette.name);
        const Ramp ramp(palette.colors);
        for (int step = 0; step < 20; ++step)
            CHECK(ramp.at((step + 1) / 20.0).lightness - ramp.at(step / 20.0).lightness > 0.7 / 20);
    }
}

TEST_CASE("one press chooses a palette by name or number, and an unknown one changes nothing") {
    ShowRig rig(kClub + "acts: {one: p}");
    rig.send("/palette/current", std::string("red and WHITE"));
    CHECK(paletteOn(rig.show) == "Red and white");
    rig.send("/palette/current", std::string("gone"));
    CHECK(paletteOn(rig.show) == "Red and white");
    rig.send("/palette/next");
    CHECK(paletteOn(rig.show) == "none");
    rig.send("/palette/choose", 3.0);
    CHECK(paletteOn(rig.show) == "ice");
    rig.send("/palette/previous");
    CHECK(paletteOn(rig.show) == "ember");
}

TEST_CASE("an act fades to its own palette, and the night's comes back after it") {
    ShowRig rig(kClub + "palette: {current: gold, beats: 4}\nacts: {one: p, two: {playlist: p, palette: ice}}");
    const std::vector<Color> gold = colorsSeen(rig.show);
    rig.send("/act/start", 2.0);
    while (paletteOn(rig.show) != "ice" && rig.now < 120) rig.step();
    rig.run(1);
    const std::vector<PaletteShare> shares = rig.show.capture().palette.shares;
    REQUIRE(shares.size() == 2);
    CHECK(shares[0].colors == gold);
    CHECK(shares[1].weight == Approx(0.5).epsilon(0.05));
    rig.run(2);
    CHECK(colorsSeen(rig.show) == paletteNamed({}, "ice")->colors);
    rig.send("/act/start", 1.0);
    rig.run(8);
    CHECK(colorsSeen(rig.show) == gold);
}

TEST_CASE("the autopilot holds a harmony for its bars and then takes another, until a palette is chosen") {
    ShowRig rig(kClub + R"(
acts: {one: p}
autopilot: {on: true, bars: 2, harmony: 16}
scenes: {left: {values: {/layer/a/x: -1}}, right: {values: {/layer/a/x: 1}}})");
    rig.run(10);
    const std::vector<Color> first = colorsSeen(rig.show);
    REQUIRE(first.size() == 5);
    rig.run(20);
    CHECK(colorsSeen(rig.show) == first);
    rig.run(20);
    CHECK(colorsSeen(rig.show).size() == 5);
    CHECK(colorsSeen(rig.show) != first);
    rig.send("/palette/current", std::string("ice"));
    rig.run(70);
    CHECK(colorsSeen(rig.show) == paletteNamed({}, "ice")->colors);
}

TEST_CASE("a logo's palette has its very colour, and a grey picture has no harmony") {
    const Color teal{0, 0.6, 0.6, 1};
    CHECK(std::ranges::count(paletteOf({.main = {teal}, .isFlat = true}), teal) == 1);
    CHECK(harmonyOf({}, 1).empty());
}

TEST_CASE("an act follows its palette through renaming, removal and undo") {
    PerformanceRig rig(kClub + "acts: {one: {playlist: p, palette: Red and white}}");
    rig.start();
    rig.run();
    rig.ask(request::Edit{RenamePalette{.name = "Red and white", .newName = "Club: #1"}});
    rig.run();
    CHECK(paletteOn(rig.show()) == "Club: #1");
    rig.ask(request::Edit{RemovePalette{"Club: #1"}});
    rig.run();
    CHECK(paletteOn(rig.show()) == "none");
    rig.ask(request::Undo{});
    rig.run();
    CHECK(paletteOn(rig.show()) == "Club: #1");
}

TEST_CASE("mistakes in palettes and variations are named with their line") {
    const std::vector<std::pair<std::string, std::string>> mistakes{
        {"palettes: {a: ['#000000']}", "two to five colours"},
        {"palettes: {None: ['#000000', '#ffffff']}", "there is no palette"},
        {"palette: {current: embr}", "ember"},
        {"vary: {/tempo/bpm: [90, 120]}", "cannot vary"},
        {"vary: {/layer/b/x: [0, 1]}", "layer"},
        {"vary: {/layer/a/x: 1}", "write a range"},
        {"vary: {framing: [1, 2]}", "needs a list of choices"}};
    for (const auto& mistake : mistakes) {
        const std::string problems = problemsOfPalettes(mistake.first);
        INFO(mistake.first, " gives ", problems);
        CHECK(contains(problems, "set.yaml:3:"));
        CHECK(contains(problems, mistake.second));
    }
}

}  // namespace pvj::test
