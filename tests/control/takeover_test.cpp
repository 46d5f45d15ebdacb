#include "support/control_rig.hpp"

namespace pvj::test {

TEST_CASE("takeover") {
    struct Case {
        const char* takeover;
        const char* what;
        std::vector<int> moves;  ///< -1: something else sets the value to 64 again. -2: another layer is selected.
        double expected;
    };
    const std::vector<Case> cases{{"jump", "goes at once", {10}, 10},
                                  {"pickup", "waits below", {10, 20, 50}, 64},
                                  {"pickup", "waits above", {127, 100}, 64},
                                  {"pickup", "catches on the value", {64, 70}, 70},
                                  {"pickup", "catches a move that skips past", {10, 120}, 120},
                                  {"pickup", "catches it downwards", {120, 3, 0}, 0},
                                  {"pickup", "re-arms on a change from elsewhere", {60, 100, -1, 101, 110}, 64},
                                  {"pickup", "and catches again", {60, 100, -1, 101, 30}, 30},
                                  {"pickup", "re-arms on a new selection", {60, 100, -2, 101}, 64},
                                  {"scale", "does not move on first touch", {10}, 64},
                                  {"scale", "covers the same share upwards", {1, 64}, 95.5},
                                  {"scale", "and downwards", {100, 50}, 32},
                                  {"scale", "meets at the end and stays together", {100, 127, 20}, 20}};
    for (const Case& row : cases) {
        ControlRig rig(std::string("{cc: 1, to: /selected/x, range: [0, 127], takeover: ") + row.takeover + "}");
        for (const char* address : {"/layer/a/x", "/layer/b/x"}) rig.send(address, 64.0);
        for (const int move : row.moves) {
            if (move == -1) rig.osc("/selected/x", {64.0});
            if (move == -2) rig.send("/selection/next");
            if (move >= 0) rig.cc(1, {move});
            rig.frames();
        }
        CHECK_MESSAGE(rig["/selected/x"] == Approx(row.expected), row.takeover, " ", row.what);
    }
}

TEST_CASE("a fader that moved in another bank has to pick up again") {
    ControlRig rig("{cc: [1], banks: 2, to: '/slot/#/opacity', takeover: pickup}");
    rig.cc(1, {127, 100});
    rig.send("/bank", 2.0);
    rig.cc(1, {127, 0});
    rig.send("/bank", 1.0);
    rig.cc(1, {1});
    CHECK(rig["/layer/a/opacity"] == Approx(100 / 127.0));
    CHECK(rig["/layer/b/opacity"] == 0);
}

TEST_CASE("encoders") {
    struct Case {
        std::string dialect;
        int raw, ticks;
    };
    for (const Case& row : std::vector<Case>{{"twos_complement", 1, 1},
                                             {"twos_complement", 127, -1},
                                             {"twos_complement", 5, 5},
                                             {"twos_complement", 120, -8},
                                             {"offset", 65, 1},
                                             {"offset", 63, -1},
                                             {"offset", 64, 0},
                                             {"offset", 60, -4},
                                             {"sign_bit", 1, 1},
                                             {"sign_bit", 65, -1},
                                             {"sign_bit", 70, -6}}) {
        ControlRig rig("{cc: 1, to: /layer/a/x, step: 0.01, encoder: " + row.dialect + "}");
        rig.cc(1, {row.raw, row.raw});
        CHECK_MESSAGE(rig["/layer/a/x"] == Approx(0.02 * row.ticks), row.dialect, " ", row.raw);
    }
}

TEST_CASE("an encoder goes further a tick when it is spun, and stops at the end") {
    const auto turned = [](double secondsApart, int ticks) {
        ControlRig rig("{cc: 1, to: /layer/a/x, encoder: offset}");
        for (int tick = 0; tick < ticks; ++tick, rig.now += secondsApart) rig.cc(1, {65});
        return rig["/layer/a/x"];
    };
    CHECK(turned(0.2, 10) == Approx(0.2));
    CHECK(turned(0.005, 10) == Approx(0.02 + 9 * 0.12));
    CHECK(turned(0.005, 100) == 2);
}

TEST_CASE("a 14-bit fader rises with no saw-tooth, whichever way it sends") {
    for (const std::string style :
         {"high first", "low first", "high first, only when it changes", "low first, only when it changes"}) {
        for (const double pause : {0.001, 0.04}) {
            ControlRig rig("{cc14: 1, to: /layer/a/opacity}");
            double last = 0;
            rig.send("/layer/a/opacity", 0.0);
            for (int value = 0, high = -1; value < 16383 + 37; value += 37, rig.now += pause) {
                const int next = std::min(value, 16383);
                const bool sendsHigh = !contains(style, "only") || next / 128 != high;
                high = next / 128;
                const bool highFirst = style.starts_with("high");
                for (const bool isHigh : {highFirst, !highFirst}) {
                    if (!isHigh || sendsHigh) rig.cc(isHigh ? 1 : 33, {isHigh ? high : next % 128});
                    rig.controller.finishInput(rig.context());
                    const Range rising{last, next / 16383.0};
                    REQUIRE_MESSAGE(rising.contains(rig["/layer/a/opacity"]), style, " at ", next);
                    last = rig["/layer/a/opacity"];
                }
            }
            rig.frames();
            CHECK(rig["/layer/a/opacity"] == 1);
        }
    }
}

TEST_CASE("NRPN, pitch bend, and controllers that are never paired by guess") {
    ControlRig rig(
        "{nrpn: 130, to: /layer/a/opacity}, {cc: 6, to: /layer/b/x}, {cc: 38, to: /layer/b/y}, {pitch_bend: true, to: "
        "/master/level}");
    rig.cc(6, {127});
    rig.cc(38, {0});
    CHECK(rig["/layer/b/x"] - rig["/layer/b/y"] == 4);
    rig.cc(99, {1});
    rig.cc(98, {2});
    rig.cc(6, {32});
    rig.cc(38, {1});
    rig.cc(96, {0});
    CHECK(rig["/layer/a/opacity"] == Approx(4098 / 16383.0));
    CHECK(rig["/layer/b/x"] == 2);
    rig.midi(0xe0, 0, 0);
    CHECK(rig["/master/level"] == 0);
    rig.midi(0xe8, 0, 127);
    CHECK(rig["/master/level"] == 1);
}

TEST_CASE("two identical units are told apart") {
    ControlRig rig("{cc: 1, device: 'knobs #1', to: /layer/a/x}, {cc: 1, device: 'knobs #2', to: /layer/b/x}");
    rig.handle(MidiPortEvent{2, true, "Knobs:MIDI 1", 2});
    rig.midi(0xb0, 1, 127, 2);
    CHECK(rig["/layer/a/x"] == 0);
    CHECK(rig["/layer/b/x"] == 2);
}

}  // namespace pvj::test
