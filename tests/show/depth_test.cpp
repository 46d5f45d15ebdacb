#include "support/rig.hpp"

namespace pvj::test {

TEST_CASE("haze grows with distance, and blur with the way from the focus") {
    ShowRig rig(
        "master: {haze: 0.5}\ncamera: {focus: 2, blur: 1}\n"
        "layers: [{name: a, image: a.jpg, copies: 3, depth_ratio: 2}]");
    CHECK(rig.portal(0).haze == 0);
    CHECK(rig.portal(1).haze > 0.1);
    CHECK(rig.portal(2).haze > rig.portal(1).haze);
    CHECK(rig.portal(1).blur == Approx(0));
    CHECK(rig.portal(2).blur > 0);
    CHECK(rig.portal(0).blur == Approx(2 * rig.portal(2).blur));
}

TEST_CASE("a camera that rolls anticlockwise turns the picture clockwise") {
    const ShowRig rig("camera: {roll: 90}\nlayers: [{name: a, image: a.jpg, x: 1}]");
    CHECK(rig.portal().centerX == Approx(0));
    CHECK(rig.portal().centerY == Approx(-1));
    CHECK(rig.portal().values["rotation"] == Approx(270));
}

TEST_CASE("a bend moves far copies most, and the rays start from there") {
    const ShowRig rig(
        "camera: {bend_x: 1, bend_y: -0.5}\nlayers: [{name: a, image: a.jpg, copies: 4, depth_ratio: 2}]");
    CHECK(rig.portal(0).centerX == 0);
    for (std::size_t copy = 1; copy < 4; ++copy) {
        CHECK(rig.portal(copy).centerX > rig.portal(copy - 1).centerX);
        CHECK(rig.portal(copy).centerY == Approx(-0.5 * rig.portal(copy).centerX));
    }
    CHECK(Range{rig.portal(2).centerX, rig.portal(3).centerX}.contains(rig.plan.farEndX));
}

TEST_CASE("drift wanders slowly, and never brings the picture's edge into view") {
    ShowRig rig("layers: [{name: a, image: a.jpg, drift: 1}]");
    double travelled = 0;
    for (int step = 0; step < 600; ++step) {
        const double before = rig.portal().values["pan_x"];
        rig.step(0.1);
        const LayerValues& values = rig.portal().values;
        REQUIRE(std::abs(values["pan_x"] - before) < 0.015);
        REQUIRE(std::max(std::abs(values["pan_x"]), std::abs(values["pan_y"])) <= values["zoom"] - 1 + 1e-9);
        travelled += std::abs(values["pan_x"] - before);
    }
    CHECK(travelled > 1);
}

TEST_CASE("a flight passes through a mask's opening, which fills the screen before the mask fades") {
    ShowRig rig("layers: [{name: a, image: a.jpg, shape: mask, mask: o.png, invert: true, size: 1, aspect: 1}]");
    rig.loader.openings = {.aspect = 1, .inside = {.centre = {0.6, 0}, .radius = 0.2}};
    rig.step();
    CHECK(rig.portal().centerX == 0);
    Portal lastWhole;
    for (int step = 0; step < 1000; ++step) {
        rig.send("/camera/z", step / 1000.0);
        rig.step();
        if (!rig.plan.portals.empty() && rig.portal().values["opacity"] == 1) lastWhole = rig.portal();
    }
    const double openingX = lastWhole.centerX + 0.6 * lastWhole.halfHeight;
    CHECK(0.2 * lastWhole.halfHeight - std::abs(openingX) > std::hypot(16.0 / 9, 1));
    CHECK(rig.plan.portals.empty());
}

TEST_CASE("a layer waits for its first mask, and keeps it until the next is ready") {
    ShowRig rig("layers: [{name: a, image: a.jpg}]");
    rig.loader.loading = {"ONE", "TWO"};
    rig.send("/layer/a/shape", "mask");
    rig.send("/layer/a/mask_text", "ONE");
    rig.step();
    CHECK(rig.plan.portals.empty());
    rig.loader.loading.erase("ONE");
    rig.step();
    rig.send("/layer/a/mask_text", "TWO");
    rig.step();
    CHECK(rig.portal().mask.value_or(SourceSpec{}).name == "ONE");
    rig.loader.loading.clear();
    rig.step();
    CHECK(rig.portal().mask.value_or(SourceSpec{}).name == "TWO");
}

TEST_CASE("a text stands in place of the picture, and the picture comes back without it") {
    ShowRig rig("layers: [{name: a, image: a.jpg}]");
    rig.send("/layer/a/text", "/dev/video0");
    rig.run(2);
    CHECK(rig.portal().pictures.at(0).source == SourceSpec{.kind = SourceKind::Text, .name = "/dev/video0"});
    rig.send("/layer/a/text", "");
    rig.run(2);
    CHECK(rig.weightOf("/nowhere/a.jpg") == 1);
}

}  // namespace pvj::test
