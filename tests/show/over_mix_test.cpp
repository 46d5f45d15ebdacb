#include "support/rig.hpp"

namespace pvj::test {
namespace {

const std::string kWithLogo = R"(
playlists: {p: [p]}
titles:
  First act: {text: Zoë, hold: 2 bars}
  second: {text: Later, style: fly-through}
layers:
  - {name: l, playlist: p}
  - {name: logo, image: logo.png, shape: none, overlay: true, scale: 0.15, anchor: bottom_right}
)";

std::string layersOf(const FramePlan& plan) {
    std::vector<std::string> names;
    names.reserve(plan.portals.size());
    for (const Portal& portal : plan.portals) names.push_back(portal.layer);
    return join(names, " ");
}

TEST_CASE("the rack costs nothing at 0, and is kept ready") {
    ShowRig rig(kWithLogo);
    CHECK(join(namesOf(rig.show.set()->rack), " ") == "strobe flash invert mirror pixelate split zoom echo");
    CHECK(rig.plan.parts.empty());
    CHECK(rig.plan.effects.empty());
    for (const ShaderUse& effect : rig.show.set()->rack) {
        CHECK(effect.isDeclared);
        CHECK(rig.loader.requested.contains(effect.file));
    }
}

TEST_CASE("the frame's order is the mix, a full-screen clip, the rack, the title and the overlays") {
    ShowRig rig(kWithLogo);
    rig.send("/clip/full", 2.0);
    rig.send("/rack/invert/mix", 0.5);
    rig.send("/title/show", 1.0);
    rig.send("/master/level", 0.7);
    rig.run(1);
    CHECK(layersOf(rig.plan.parts.at(0)) == "l /clip/full");
    CHECK(rig.plan.effects.at(0).place == "/rack/invert/");
    CHECK(layersOf(rig.plan) == "/title logo");
    CHECK(rig.plan.level == 0.7);
}

TEST_CASE("hold and latch raise an effect to its amount, on the beat's time, also under a freeze") {
    ShowRig rig(kWithLogo);
    rig.send("/tempo/bpm", 150.0);
    rig.send("/master/freeze");
    rig.send("/rack/strobe/mix", 0.25);
    rig.send("/rack/strobe/hold_mix", 0.75);
    for (const char* button : {"/rack/strobe/hold", "/rack/strobe/latch"}) {
        rig.send(button);
        rig.run(1);
        CHECK(rig.plan.effects.at(0).mix == 0.75);
        CHECK(rig.plan.effects.at(0).time == Approx(rig["/tempo/beat"] / 2));
        rig.send(button, 0.0);
        rig.step();
        CHECK(rig.plan.effects.at(0).mix == 0.25);
    }
}

TEST_CASE("no look, stored scene or mix touches the rack or a title, but a written scene may") {
    ShowRig rig(
        "playlists: {p: [p]}\nlooks: {hero: act, beads: act}\nscenes: {off: {values: {/rack/pix/mix: 0}, fade: "
        "0}}\nrack: [{name: pix, shader: pixelate}]");
    rig.send("/scene/store", 4.0);
    rig.send("/rack/pix/mix");
    rig.send("/rack/pix/rows", 9.0);
    rig.send("/title/text", "Stay");
    for (const char* address : {"/scene/beads/recall", "/scene/4/recall", "/cue/on", "/mix/go"}) {
        rig.send(address);
        rig.run(3);
        CHECK(rig.plan.effects.at(0).values.at("rows") == Value(9.0));
        CHECK(layersOf(rig.plan) == "/title");
    }
    CHECK_FALSE(rig.show.resolve("/cue/rack/pix/mix"));
    CHECK_FALSE(rig.show.resolve("/rack/strobe/mix"));
    rig.send("/scene/off/recall");
    CHECK(rig["/rack/pix/mix"] == 0);
}

TEST_CASE("a title enters on the beat, and leaves on the beat after its hold") {
    ShowRig rig(kWithLogo);
    rig.run(0.1);
    rig.send("/title/First_act/show");
    rig.run(0.35);
    CHECK(rig["/title/waiting"] == 1);
    CHECK(layersOf(rig.plan) == "l logo");
    rig.run(0.1);
    CHECK(rig["/title/current"] == 1);
    CHECK(rig.portal(1).pictures.at(0).source.name == "Zoë");
    rig.run(3.9);
    CHECK(rig.portal(1).values["opacity"] == 1);
    rig.run(0.1);
    CHECK(rig["/title/current"] == 0);
    rig.run(0.5);
    CHECK(layersOf(rig.plan) == "l logo");
}

TEST_CASE("there is one title at a time, and one without a hold stays") {
    ShowRig rig(kWithLogo);
    rig.loader.openings = {.aspect = 4, .inside = {.centre = {1, 0}, .radius = 0.2}};
    rig.send("/title/show", "SECOND");
    rig.run(60);
    CHECK(rig.portal(1).mask.value().name == "Later");
    rig.send("/title/text", "Typed");
    for (int frame = 0; frame < 90; ++frame) {
        rig.step();
        const auto isOf = [](const char* words) {
            return [words](const Portal& portal) {
                return portal.mask.value_or(portal.pictures.back().source).name == words;
            };
        };
        CHECK((std::ranges::none_of(rig.plan.portals, isOf("Later")) ||
               std::ranges::none_of(rig.plan.portals, isOf("Typed"))));
    }
    CHECK(rig.portal(1).pictures.at(0).source.name == "Typed");
    rig.send("/title/text", "");
    rig.run(1.1);
    CHECK(layersOf(rig.plan) == "l logo");
}

TEST_CASE("an anchored logo stands whole in its corner on a canvas of any shape") {
    for (const double aspect : {16.0 / 9, 9.0 / 16, 32.0 / 9, 0.1}) {
        ShowRig rig(kWithLogo);
        rig.input.outputAspect = aspect;
        rig.step();
        const Portal& logo = rig.portal();
        const double margin = 0.1 * std::min(aspect, 1.0);
        CHECK(logo.centerX + 1.5 * logo.halfHeight == Approx(aspect - margin));
        CHECK(logo.centerX - 1.5 * logo.halfHeight >= Approx(margin - aspect));
        CHECK(logo.centerY - logo.halfHeight == Approx(margin - 1));
        CHECK(logo.halfHeight == Approx(0.15 * std::min(aspect, 1.0)));
        const double inCorner = logo.centerX;
        rig.send("/layer/logo/x", -0.2);
        rig.step();
        CHECK(inCorner - rig.portal().centerX == Approx(2 * margin));
    }
}

TEST_CASE("the logo's switch fades it out and in") {
    ShowRig rig(kWithLogo);
    rig.send("/logo/on", 0.0);
    rig.run(0.2);
    CHECK(rig.portal().values["opacity"] == Approx(0.5));
    rig.run(0.3);
    CHECK(layersOf(rig.plan) == "l");
    rig.send("/logo/on");
    rig.run(0.5);
    CHECK(rig.portal().values["opacity"] == 1);
}

}  // namespace

}  // namespace pvj::test
