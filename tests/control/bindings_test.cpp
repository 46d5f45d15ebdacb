#include "formats/legacy/choice_ranges.hpp"
#include "support/control_rig.hpp"

namespace pvj::test {

TEST_CASE("a fader reaches exactly the ends of its range, and glides between its steps") {
    ControlRig rig(
        "{cc: 1, to: /layer/b/wobble, range: [0.9, 0.1]}, {cc: 1, to: /layer/b/noise_scale}, {cc: 2, channel: 3, to: "
        "/layer/a/x}");
    rig.cc(1, {127});
    CHECK(rig["/layer/b/wobble"] == 0.1);
    CHECK(rig["/layer/b/noise_scale"] == 8);
    rig.step();
    CHECK(Range{0.11, 0.34}.contains(rig.portal().values["wobble"]));
    rig.cc(1, {0});
    CHECK(rig["/layer/b/wobble"] == 0.9);
    rig.cc(2, {127});
    CHECK(rig["/layer/a/x"] == 0);
    rig.midi(0xb2, 2, 127);
    CHECK(rig["/layer/a/x"] == 2);
}

TEST_CASE("a press and its release make one toggle, however the release is spelt") {
    ControlRig rig(
        "{note: 1, to: /master/freeze, mode: toggle}, {cc: 1, to: /master/freeze, mode: toggle}, {key: f, to: "
        "/master/freeze, mode: toggle}");
    rig.midi(0x90, 1, 20);
    rig.midi(0x90, 1, 0);
    CHECK(rig["/master/freeze"] == 1);
    rig.midi(0x90, 1, 127);
    rig.midi(0x80, 1, 64);
    CHECK(rig["/master/freeze"] == 0);
    rig.cc(1, {70, 90, 127, 0});
    CHECK(rig["/master/freeze"] == 1);
    rig.key("f");
    rig.key("f", KeyEvent::Action::Repeat);
    CHECK(rig["/master/freeze"] == 0);
}

TEST_CASE("a hold ends where it began, even if the selection moved or the device vanished") {
    ControlRig rig("{note: 1, to: /selected/wobble, mode: hold, value: 1.2}, {cc: 1, to: /layer/b/x}");
    rig.midi(0x90, 1, 127);
    rig.cc(1, {127});
    CHECK(rig["/layer/a/wobble"] == 1.2);
    rig.send("/selection/next");
    SUBCASE("release") {
        rig.midi(0x80, 1);
    }
    SUBCASE("unplug") {
        rig.handle(MidiPortEvent{1, false, ""});
    }
    CHECK(rig["/layer/a/wobble"] == 0.35);
    CHECK(rig["/layer/b/x"] == 2);
}

TEST_CASE("curves, steps and fixed values") {
    ControlRig rig(
        "{osc: /f, to: /layer/a/opacity, curve: exp}, {key: m, to: /layer/a/blend, step: -1}, {program: 4, to: "
        "/layer/a/fog_color, value: '#ff0000'}");
    rig.osc("/f", {0.5});
    rig.key("m");
    rig.midi(0xc0, 4);
    CHECK(rig["/layer/a/opacity"] == 0.25);
    CHECK(rig["/layer/a/blend"] == 3);
    CHECK(rig["/layer/a/fog_color/r"] == 1);
}

TEST_CASE("for one source, the set wins over its mappings") {
    const Mapping lower{"lower", {}, setFrom("layers: []\nbindings: [{cc: [1, 2, 3], to: '/slot/1/x'}]").bindings, {}};
    ControlRig rig("{cc: 1, to: /layer/b/x}, {cc14: 3, to: /layer/b/y}", {lower});
    rig.cc(1, {127});
    rig.cc(3, {127});
    CHECK(rig["/layer/a/x"] == 0);
    CHECK(rig["/layer/b/x"] == 2);
    rig.cc(2, {127});
    CHECK(rig["/layer/a/x"] == 2);
}

TEST_CASE("direct OSC carries real units, and /get answers the asker with the value as set") {
    ControlRig rig("");
    rig.osc("/layer/*/wobble", {0.7});
    rig.osc("/layer/a/fog_color", {1.0, 0.5, 0.0});
    rig.osc("/layer/a/shape", {"circle"});
    rig.osc("/status/frames", {5.0});
    for (const char* address : {"/slot/2/wobble", "/layer/a/fog_color", "/layer/a/shape", "/status/frames"})
        rig.osc("/get", {address});
    const Outbox out = rig.frames();
    CHECK(out.osc[0].to == Endpoint{kTablet, 5555});
    CHECK(out.osc[0].message == OscMessage{"/slot/2/wobble", {0.7}});
    CHECK(out.osc[1].message.arguments[0] == OscArgument("#ff8000"));
    CHECK(out.osc[2].message.arguments[0] == OscArgument("circle"));
    CHECK(out.osc[3].message.arguments[0] == OscArgument(0));
}

TEST_CASE("a knob that was bound to a modulator's shape without a range still ends at `high`") {
    CHECK(legacy::rangeOfOlderChoices("/mod/m/shape") == Range{0, static_cast<double>(ModulatorShape::High)});
}

}  // namespace pvj::test
