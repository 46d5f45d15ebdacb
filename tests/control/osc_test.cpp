#include "support/control_rig.hpp"

namespace pvj::test {
namespace {

std::vector<OscMessage> messagesTo(std::uint32_t host, const Outbox& outbox) {
    std::vector<OscMessage> messages;
    for (const OscOutput& output : outbox.osc) {
        if (output.to == Endpoint{host, 9000}) messages.push_back(output.message);
    }
    return messages;
}

}  // namespace

TEST_CASE("a bound OSC button takes the texts for on and off as a press and a release") {
    ControlRig rig("{osc: /b, to: /master/blackout, mode: toggle}");
    for (const auto& [press, release] : {std::pair("1", "0"), {"true", "false"}, {" 1.0", "0.0"}, {"On", "Off"}}) {
        const double before = rig["/master/blackout"];
        rig.osc("/b", {press});
        rig.osc("/b", {release});
        CHECK(rig["/master/blackout"] == 1 - before);
    }
}

TEST_CASE("a bound OSC fader gives the same for a number and for a text that spells it") {
    ControlRig rig("{osc: /f, to: /layer/a/x, from: [0, 200], range: [1, -1]}");
    for (const auto& [text, value] : {std::pair("50", 0.5), {" 150.0", -0.5}, {"900", -1.0}, {"off", 1.0}}) {
        rig.osc("/f", {text});
        CHECK(rig["/layer/a/x"] == doctest::Approx(value));
    }
}

TEST_CASE("a bound switch follows a backward range when it is sent as text") {
    ControlRig rig("{osc: /show, to: /master/blackout, range: [1, 0]}");
    rig.osc("/show", {"off"});
    CHECK(rig["/master/blackout"] == 1);
    rig.osc("/show", {"1"});
    CHECK(rig["/master/blackout"] == 0);
}

TEST_CASE("a text names a bound choice") {
    ControlRig rig("{osc: /blend, to: /layer/a/blend}");
    rig.osc("/blend", {"screen"});
    CHECK(rig["/layer/a/blend"] == 2);
}

TEST_CASE("with mode: trigger every OSC hit fires, though none is released") {
    ControlRig rig("{osc: /pad, to: /layer/a/x, step: 0.25, mode: trigger, from: [0, 127]}");
    for (const double strength : {100, 90, 110, 70, 0}) rig.osc("/pad", {strength});
    CHECK(rig["/layer/a/x"] == 1);
}

TEST_CASE("a binding matches leading arguments, picks one, and knows the sender's range") {
    ControlRig rig(
        "{osc: /meter, match: [2], from: [0, 127], to: /layer/a/opacity}, {osc: /acc, arg: 3, to: /layer/b/opacity},"
        "{osc: /slot, match: [2, 0], to: /selection/next}");
    rig.osc("/meter", {2.0, 31.75});
    rig.osc("/meter", {3.0, 0.0});
    rig.osc("/meters", {2.0, 0.0});
    rig.osc("/acc", {0.1, 0.2, 0.3});
    CHECK(rig["/layer/a/opacity"] == 0.25);
    CHECK(rig["/layer/b/opacity"] == 0.3);
    rig.handle(OscEvent{{kTablet, 1}, {{"/slot", {2.0, 0.0}}}, rig.now, true});
    CHECK(rig["/selection/slot"] == 1);
    rig.osc("/slot", {2.0, 0.0});
    CHECK(rig["/selection/slot"] == 2);
}

TEST_CASE("a client gets the whole state, then every change but its own, at a bounded rate") {
    constexpr std::uint32_t kOther = kTablet + 1;
    ControlRig rig("{osc: /fader, from: [0, 10], to: /layer/a/opacity}");
    rig.osc("/ping");
    rig.osc("/ping", {}, kOther);
    CHECK(messagesTo(kTablet, rig.frames(kFrame)).size() <= OscFeedback::kMaxPerRound);
    rig.osc("/sync");
    const std::vector<OscMessage> whole = messagesTo(kTablet, rig.frames(0.4));
    CHECK(std::ranges::count(whole, OscMessage{"/layer/b/wobble", {0.35}}) == 1);
    CHECK(std::ranges::count(whole, OscMessage{"/fader", {10.0}}) == 1);

    rig.osc("/fader", {5.0}, kOther);
    const Outbox out = rig.frames(kFrame * 2);
    CHECK(messagesTo(kOther, out).empty());
    CHECK(messagesTo(kTablet, out) == std::vector<OscMessage>{{"/fader", {5.0}}, {"/layer/a/opacity", {0.5}}});

    std::vector<OscMessage> stream;
    for (int frame = 1; frame <= 60; ++frame) {
        for (int repeat = 0; repeat < 50; ++repeat) rig.osc("/layer/b/x", {frame - repeat % 2 * 0.5});
        std::ranges::copy(messagesTo(kOther, rig.frames(frame == 60 ? 0.05 : kFrame)), std::back_inserter(stream));
    }
    CHECK(stream.size() <= 32);
    CHECK(stream.back() == OscMessage{"/layer/b/x", {59.5}});
}

TEST_CASE("a flood of patterns is cut off within the frame, and the next frame takes them again") {
    ControlRig rig("");
    for (int repeat = 0; repeat < 2000; ++repeat) rig.osc("/layer/*/x", {repeat / 1000.0});
    CHECK(rig["/layer/a/x"] < 1);
    rig.frames();
    rig.osc("/layer/*/x", {2.0});
    CHECK(rig["/layer/a/x"] == 2);
}

TEST_CASE("a text that a parameter cannot take is named once") {
    ControlRig rig("");
    for (const char* text : {"#ff0000", "red", "blue"}) rig.osc("/master/background", {text});
    REQUIRE(rig.log.warnings().size() == 1);
    CHECK(rig.log.warnings()[0].starts_with("OSC: /master/background: 'red'"));
}

}  // namespace pvj::test
