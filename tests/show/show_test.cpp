#include "support/rig.hpp"

namespace pvj::test {

TEST_CASE("a layer appears 1 / distance times its size, and copies sort among all layers") {
    const ShowRig rig(R"(
camera: {x: 0.5, z: 0.25}
layers:
  - {name: stack, image: a.jpg, x: 1, copies: 3, depth_ratio: 2, x_step: 1, scale_step: 0.5, time_step: 3, time_offset: 1s}
  - {name: between, image: b.jpg, depth: 2}
  - {name: later, image: c.jpg})");
    REQUIRE(rig.plan.portals.size() == 5);
    CHECK(rig.weightOf("/nowhere/c.jpg", 0) == 1);
    CHECK(rig.weightOf("/nowhere/b.jpg", 3) == 1);
    const Portal& farthest = rig.portal(4);
    CHECK(farthest.distance == 3.75);
    CHECK(farthest.centerX == Approx(2.5 / 3.75));
    CHECK(farthest.halfHeight == Approx(2 / 3.75));
    CHECK(farthest.time == 7);
}

TEST_CASE("a layer fades between distances 0.5 and 0.2") {
    ShowRig rig("layers: [{name: a, image: a.jpg, depth: -0.65}]");
    CHECK(rig.portal().values["opacity"] == Approx(0.5));
    rig.send("/camera/z", 0.16);
    rig.step();
    CHECK(rig.plan.portals.empty());
}

TEST_CASE("time is the integral of speed, so turning it never jumps") {
    ShowRig rig("layers: [{name: a, image: a.jpg, speed: 2}]");
    rig.run(10);
    rig.send("/layer/a/speed", -8.0);
    rig.send("/master/speed", 0.5);
    rig.step();
    CHECK(rig.portal().time == Approx(20 - 4 * kFrame));
}

TEST_CASE("freeze holds the picture while the beat, level and blackout go on") {
    ShowRig rig("layers: [{name: a, image: a.jpg}]");
    rig.send("/master/freeze");
    const std::vector<Portal> held = rig.plan.portals;
    rig.send("/layer/a/size", 0.1);
    rig.send("/master/level", 0.5);
    rig.run(1);
    CHECK(rig.plan.portals == held);
    CHECK(rig.plan.level == 0.5);
    CHECK(rig["/tempo/beat"] == Approx(2));
    rig.send("/master/blackout");
    rig.send("/master/freeze", 0.0);
    rig.step();
    CHECK(rig.plan.level == 0);
    CHECK(rig.portal().time == Approx(kFrame));
}

TEST_CASE("a glide arrives exactly, and the base value is there at once") {
    ShowRig rig("layers: [{name: a, image: a.jpg, x: 0}]");
    rig.send("/layer/a/x", 1.0, 0.5);
    CHECK(rig["/layer/a/x"] == 1);
    rig.run(0.25);
    CHECK(rig.portal().centerX == Approx(0.5));
    rig.run(0.3);
    CHECK(rig.portal().centerX == 1);
}

TEST_CASE("solo shows only the solo layers") {
    ShowRig rig("layers: [{name: a, image: a.jpg}, {name: b, image: b.jpg}]");
    rig.send("/layer/a/solo");
    rig.step();
    CHECK(rig.plan.portals.size() == 1);
    CHECK(rig.weightOf("/nowhere/a.jpg") == 1);
}

}  // namespace pvj::test
