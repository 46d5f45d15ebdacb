
#include "formats/set/looks.hpp"
#include "show/layers/layout.hpp"
#include "show/plan/finishes.hpp"
#include "support/rig.hpp"

namespace pvj::test {
namespace {

constexpr auto kCavernAndHero = "playlists: {a: [a], b: [b]}\nlooks: {cavern: a, hero: b}\n";

std::string setOfLook(const std::string& name) {
    return "playlists: {p: [p]}\nlooks: {" + name + ": p}\n";
}

std::vector<std::string> playedLooks() {
    std::vector<std::string> names = shippedLookNames();
    std::erase(names, "starter");
    return names;
}

bool hasAskedFor(const FakeLoader& loader, const std::string& playlist) {
    return std::ranges::any_of(loader.requested, [&](const std::string& name) { return name.starts_with(playlist); });
}

}  // namespace

TEST_CASE("the first look opens a set, and a look that is not playing draws and loads nothing") {
    ShowRig rig(kCavernAndHero);
    rig.run(1);
    CHECK(rig.show.deck().look().name() == "cavern");
    CHECK(hasAskedFor(rig.loader, "a/"));
    CHECK_FALSE(hasAskedFor(rig.loader, "b/"));

    rig.send("/scene/recall", 2.0);
    rig.run(3);
    rig.loader.requested.clear();
    rig.step();
    CHECK(rig.plan.portals.size() == 2);
    CHECK(rig.portal().pictures.at(0).source.name.starts_with("b/"));
    CHECK_FALSE(hasAskedFor(rig.loader, "a/"));
}

TEST_CASE("a look leaves nothing of its master or camera behind, and the macros stay where the hand put them") {
    ShowRig rig(kCavernAndHero);
    rig.send("/macro/2", 1.0);
    CHECK(rig["/layer/cavern/glow"] == Approx(2.6));
    REQUIRE(rig["/master/haze"] > 0);
    REQUIRE(rig["/camera/fly"] > 0);
    rig.send("/master/level", 0.7);

    rig.send("/master/look", std::string("Hero"));
    rig.run(1);
    CHECK(rig["/master/haze"] == 0);
    CHECK(rig["/camera/fly"] == 0);
    CHECK(rig["/master/level"] == 0.7);
    CHECK(rig["/macro/2"] == 1);
    CHECK(rig["/master/bloom"] == Approx(0.8));
    rig.send("/macro/2", 0.5);
    CHECK(rig["/master/bloom"] == Approx(0.2));
}

TEST_CASE("a look that was left while its mask was being made holds nothing up") {
    ShowRig rig(kCavernAndHero);
    rig.send("/master/look", std::string("hero"));
    rig.loader.loading.insert("Slow");
    rig.send("/layer/hero/mask_text", std::string("Slow"));
    rig.send("/layer/hero/shape", std::string("mask"));
    rig.run(3);
    CHECK_FALSE(rig.show.deck().look().parts().hasArrived());
    rig.send("/master/look", std::string("cavern"));
    rig.run(3);
    CHECK(rig.show.deck().look().parts().hasArrived());
}

TEST_CASE("a deck has the parameters of one look, however many the set has") {
    const ShowRig alone(setOfLook("cavern"));
    const ShowRig together(kCavernAndHero);
    const auto layersOf = [](const ShowRig& rig) { return rig.show.deck().store().schema().names(Section::Layer); };
    CHECK(layersOf(together) == layersOf(alone));
    CHECK(together.show.deck().store().schema().names(Section::Modulator) ==
          alone.show.deck().store().schema().names(Section::Modulator));
}

TEST_CASE("in a set with looks, no slot lands on an overlay, and a selected overlay stays selected") {
    ShowRig rig(
        "playlists: {p: [p]}\nlooks: {hero: p, neon: p}\nlayers: [{name: logo, image: logo.png, overlay: true}, "
        "{name: title, text: Hi, overlay: true}]");
    rig.show.select(Side::Live, "title");
    for (const std::string look : {"hero", "neon", "hero"}) {
        rig.send("/master/look", look);
        rig.step();
        for (int slot = 1; slot <= 8; ++slot) {
            const std::optional<Target> target = rig.show.resolve("/slot/" + std::to_string(slot) + "/opacity");
            CHECK_FALSE((target && rig.show.isOfShow(*target)));
        }
        CHECK(rig.show.resolve("/slot/1/opacity"));
        CHECK(rig.show.address(rig.show.resolve("/selected/x").value()) == "/layer/title/x");
    }
}

TEST_CASE("a look has only its own effects, so another look's cannot spoil its picture") {
    ShowRig rig("playlists: {p: [p]}\nlooks: {hero: p, beads: p}");
    const std::size_t ofHero = rig.show.deck().look().whole().parts.effects.size();
    CHECK(ofHero == rig.show.set()->lookNamed("hero")->effects.size());
    CHECK(ofHero < allParts(*rig.show.set()).effects.size());
}

TEST_CASE("a look that the set lacks changes nothing") {
    ShowRig rig(kCavernAndHero);
    rig.send("/master/look", std::string("vortex"));
    rig.run(1);
    CHECK(rig.show.deck().look().name() == "cavern");
}

TEST_CASE("every shipped look has the same eight macros, and each of them changes the frame") {
    REQUIRE(playedLooks().size() >= 16);
    const std::array names{"Energy", "Glow", "Speed", "Chaos", "Colour", "Size", "Dream", "Split"};
    for (const std::string& look : playedLooks()) {
        const ShowRig rig(setOfLook(look));
        const auto planAt = [&rig](std::size_t macro, double position) {
            ShowRig copy = rig;
            copy.send("/macro/" + std::to_string(macro + 1), position);
            for (const double seconds : {1.0, 1.0, 0.15}) copy.step(seconds);
            return copy.plan;
        };
        for (std::size_t macro = 0; macro < kMacroCount; ++macro) {
            INFO(look, " ", std::string(names[macro]));
            CHECK(rig.set.show.looks[0].macros[macro].name == names[macro]);
            CHECK(planAt(macro, 0.1) != planAt(macro, 0.9));
        }
    }
}

TEST_CASE("every shipped look follows the tempo, and has a picture for the panel") {
    for (const std::string& look : playedLooks()) {
        ShowRig slow(setOfLook(look) + "tempo: {bpm: 100}");
        ShowRig fast(setOfLook(look) + "tempo: {bpm: 140}");
        slow.run(1);
        fast.run(1);
        const bool isSame = slow.plan.portals == fast.plan.portals && slow.plan.effects == fast.plan.effects;
        CHECK_MESSAGE(!isSame, look);
    }
    for (const std::string& look : shippedLookNames())
        CHECK_MESSAGE(isThere(shippedLookFile(look).replace_extension(".jpg")), look);
}

TEST_CASE("a layout leaves 16:9 alone, spreads on a wall, and runs down an upright output") {
    const Point rightEdge{16.0 / 9, 0};
    CHECK(Layout::forOutput(16.0 / 9).place({0.3, -0.4}) == Point{0.3, -0.4});
    CHECK(Layout::forOutput(32.0 / 9).place(rightEdge).x == Approx(32.0 / 9));
    CHECK(Layout::forOutput(32.0 / 9).size == 1);
    CHECK(Layout::forOutput(4.0 / 3).place(rightEdge).x == Approx(4.0 / 3));
    CHECK(Layout::forOutput(9.0 / 16).place(rightEdge).y == Approx(-1));
    CHECK(Layout::forOutput(9.0 / 16).size == Approx(9.0 / 16));
}

TEST_CASE("without its finishes a frame keeps its portals and their glow") {
    const ShowRig rig(kCavernAndHero);
    FramePlan cheap = rig.plan;
    weakenFinishes(cheap, 0);
    REQUIRE(rig.plan.bloom > 0);
    CHECK(cheap.bloom == 0);
    CHECK(cheap.rays == 0);
    REQUIRE(cheap.portals.size() == rig.plan.portals.size());
    CHECK(cheap.portals.back().values["shadow"] == 0);
    CHECK(cheap.portals.back().values["glow"] == rig.portal().values["glow"]);
}

TEST_CASE("the demo's released scenes keep their numbers, and a command to its released layers is seen") {
    Diagnostics diagnostics;
    Show show(loadSet(dataFolder() / "sets/demo.yaml", diagnostics).show);
    const std::array released{"cave", "embers", "drift", "rush"};
    for (std::size_t index = 0; index < released.size(); ++index)
        CHECK(show.set()->scenes[index].name == released[index]);

    FakeLoader loader;
    show.advance({}, loader);
    CHECK(show.deck().look().name() == "word");
    show.apply({.target = show.resolve("/layer/gates/wobble").value(), .value = 0.77});
    show.advance({.seconds = 1}, loader);
    CHECK(show.advance({.seconds = 1}, loader).portals.back().values["wobble"] == 0.77);
}

}  // namespace pvj::test
