#include "formats/mapping/binding_writer.hpp"
#include "formats/mapping/mapping_file.hpp"
#include "support/control_rig.hpp"

namespace pvj::test {

TEST_CASE("learning tells buttons, faders and encoders apart") {
    struct Case {
        std::string address;
        std::vector<int> values;
        std::string expected;
    };
    const std::string light = "feedback: {cc: 7, channel: 1}}";
    const std::vector<Case> cases{{"/layer/a/x", {40, 41, 43, 46}, "to: /layer/a/x}"},
                                  {"/layer/a/x", {1, 2, 3, 4, 5}, "to: /layer/a/x}"},
                                  {"/layer/a/x", {1, 1, 2, 1, 127, 127}, "encoder: twos_complement}"},
                                  {"/layer/a/x", {65, 65, 63, 63}, "encoder: offset}"},
                                  {"/layer/a/x", {1, 1, 65, 65}, "encoder: sign_bit}"},
                                  {"/master/freeze", {127, 0}, "mode: toggle, " + light},
                                  {"/layer/a/opacity", {127, 0}, "mode: hold, " + light},
                                  {"/layer/a/next", {127, 0}, "to: /layer/a/next, " + light},
                                  {"/layer/a/fog_color", {9, 20, 30, 40}, "to: /layer/a/fog_color/hue}"}};
    for (const Case& row : cases) {
        ControlRig rig("");
        rig.osc("/learn/arm", {row.address});
        rig.midi(0xf8, 0);
        rig.osc("/accxyz", {0.1, 0.2, 0.9});
        rig.osc("/ping");
        rig.osc("/1/fader1/z", {1.0});
        for (const int value : row.values) rig.cc(7, {value});
        rig.frames(0.5);
        REQUIRE(rig.learned().bindings.size() == 1);
        const std::string written = yaml::write(bindingNode(rig.learned().bindings[0]));
        CHECK_MESSAGE(written.starts_with("{cc: 7, channel: 1, device: Knobs,"), written);
        CHECK_MESSAGE(written.ends_with(row.expected), written);
    }
}

TEST_CASE("Escape backs out of learning") {
    ControlRig rig("");
    rig.osc("/learn/arm", {"/layer/a/x"});
    rig.key("escape");
    rig.cc(7, {40, 41, 43, 46});
    rig.frames(2);
    CHECK(rig.learned().bindings.empty());
}

TEST_CASE("what is learned wins over the set, reads back the same, and can be forgotten") {
    ControlRig rig("{osc: /track, to: /layer/b/opacity, arg: 2}");
    rig.osc("/learn/arm", {"/layer/a/opacity"});
    for (const double value : {0.1, 0.3, 0.6}) rig.osc("/track", {2.0, value});
    rig.frames(0.5);
    rig.osc("/track", {2.0, 0.25});
    CHECK(rig["/layer/a/opacity"] == 0.25);
    CHECK(rig["/layer/b/opacity"] == 1);

    const Folder folder;
    Diagnostics diagnostics;
    CHECK(loadMapping(folder.write("learned.yaml", learnedMappingText(rig.learned())), nullptr, diagnostics).bindings ==
          rig.learned().bindings);
    rig.osc("/learn/forget", {"/layer/a/opacity"});
    rig.osc("/track", {2.0, 0.5});
    CHECK(rig["/layer/b/opacity"] == 0.5);
}

TEST_CASE("a foot switch is learned by its program change, and a fader on the bank's controller still as a fader") {
    const auto learnedFrom = [](const std::vector<std::array<int, 3>>& messages) {
        ControlRig rig("");
        rig.osc("/learn/arm", {"/layer/a/next"});
        for (const auto& [status, first, second] : messages) rig.midi(status, first, second);
        rig.frames(2);
        REQUIRE(rig.learned().bindings.size() == 1);
        return yaml::write(bindingNode(rig.learned().bindings[0]));
    };
    const std::string program = learnedFrom({{0xc0, 5, 0}});
    CHECK(learnedFrom({{0xb0, 0, 1}, {0xc0, 5, 0}}) == program);
    CHECK(learnedFrom({{0xb0, 32, 0}, {0xc0, 5, 0}}) == program);
    CHECK(learnedFrom({{0xb0, 0, 0}, {0xb0, 32, 2}, {0xc0, 5, 0}, {0xb0, 0, 0}, {0xb0, 32, 2}, {0xc0, 5, 0}}) ==
          program);
    CHECK(learnedFrom({{0xb0, 88, 17}, {0x90, 60, 99}}) == learnedFrom({{0x90, 60, 99}}));
    CHECK(learnedFrom({{0xb0, 0, 40}, {0xb0, 0, 44}, {0xc1, 5, 0}}).starts_with("{cc: 0,"));
}

}  // namespace pvj::test
