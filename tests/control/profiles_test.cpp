#include "formats/mapping/mapping_file.hpp"
#include "live/files/set_files.hpp"
#include "support/control_rig.hpp"

namespace pvj::test {
namespace {

using Bytes = std::vector<std::uint8_t>;

/// What `play` loads with no mapping named.
std::vector<Mapping> automaticMappings() {
    const Folder folder;
    const LoadedSet loaded = loadPlayableSet(folder.write("set.yaml", "version: 1\nlayers: []"), {}, {});
    CHECK(allProblems(loaded.diagnostics) == "");
    std::vector<Mapping> mappings = loaded.mappings;
    mappings.pop_back();
    return mappings;
}

Mapping shipped(const std::string& name) {
    Diagnostics diagnostics;
    Mapping mapping = loadMapping(*shippedMapping(name), nullptr, diagnostics);
    CHECK_MESSAGE(allProblems(diagnostics).empty(), allProblems(diagnostics));
    return mapping;
}

}  // namespace

TEST_CASE("every controller attaches by itself, plays, and lights up as its maker documents") {
    struct Device {
        std::string port;
        Bytes showSecond, litWhenShown, litWhenHidden;
        std::vector<Bytes> shrink;  ///< Takes the selected layer's size down.
    };
    const std::vector<Device> devices{
        {"nanoKONTROL2:nanoKONTROL2 _ CTRL",
         {0xb0, 49, 127},
         {0xb0, 49, 127},
         {0xb0, 49, 0},
         {{0xb0, 16, 127}, {0xb0, 16, 0}}},
        {"APC MINI:APC MINI MIDI 1",
         {0x90, 1, 127},
         {0x90, 1, 1},
         {0x90, 1, 3},
         {{0x90, 98, 127}, {0xb0, 48, 127}, {0xb0, 48, 0}}},
        {"APC mini mk2:APC mini mk2 Control",
         {0x90, 1, 127},
         {0x96, 1, 21},
         {0x96, 1, 5},
         {{0x90, 122, 127}, {0xb0, 48, 127}, {0xb0, 48, 0}}},
        {"MIDI Mix:MIDI Mix MIDI 1", {0x90, 4, 127}, {0x90, 4, 127}, {0x90, 4, 0}, {{0xb0, 16, 127}, {0xb0, 16, 0}}},
        {"Launch Control XL:Launch Control XL MIDI 1",
         {0x98, 74, 127},
         {0x98, 74, 60},
         {0x98, 74, 13},
         {{0xb8, 13, 127}, {0xb8, 13, 0}}},
        {"X-TOUCH MINI:X-TOUCH MINI MIDI 1",
         {0x90, 90, 127},
         {0x90, 90, 127},
         {0x90, 90, 0},
         std::vector(2, Bytes{0xb0, 16, 127})},
        {"Midi Fighter Twister:Midi Fighter Twister MIDI 1",
         {0xb1, 17, 127},
         {0xb1, 17, 43},
         {0xb1, 17, 85},
         {{0xb0, 0, 0}}}};
    const std::vector<Mapping> mappings = automaticMappings();
    for (const Device& device : devices) {
        INFO(device.port);
        ControlRig rig("", mappings, device.port);
        const auto play = [&rig](const Bytes& bytes) { rig.midi(bytes[0], bytes[1], bytes[2]); };
        CHECK(sent(rig.frames(), device.litWhenShown));
        play(device.showSecond);
        CHECK(rig["/layer/b/visible"] == 0);
        CHECK(sent(rig.frames(), device.litWhenHidden));
        CHECK_FALSE(sent(rig.frames(), device.litWhenHidden));
        for (const Bytes& bytes : device.shrink) play(bytes);
        CHECK(rig["/layer/a/size"] == 0);

        rig.handle(MidiPortEvent{1, false, ""});
        rig.handle(MidiPortEvent{7, true, device.port});
        CHECK(sent(rig.frames(), device.litWhenHidden));
        CHECK(rig["/shift"] == 0);
    }
}

TEST_CASE("rings follow the selected layer, greetings come first, and an empty bank is dark") {
    ControlRig rig("", automaticMappings(), "X-TOUCH MINI:X-TOUCH MINI MIDI 1");
    const Outbox first = rig.frames();
    CHECK(first.midi.at(0).bytes == Bytes{0xb0, 0x7f, 1});
    CHECK(sent(first, {0xb0, 48, 38}));
    rig.send("/layer/b/size", 1.5);
    rig.midi(0x90, 33, 127);
    CHECK(sent(rig.frames(), {0xb0, 48, 43}));
    rig.midi(0x90, 84, 127);
    CHECK(sent(rig.frames(), {0x90, 89, 0}));
}

TEST_CASE("a controller in its other mode does nothing") {
    for (const auto& [port, channel] :
         {std::pair("APC mini mk2:APC mini mk2 Control", 9), {"X-TOUCH MINI:MIDI 1", 10}}) {
        ControlRig rig("", automaticMappings(), port);
        CHECK(rig.frames().midi.at(0).bytes.size() >= 3);
        const ShowState before = rig.show.capture();
        for (int number = 0; number < 128; ++number) {
            rig.midi(0x90 + channel, number, 127);
            rig.midi(0xb0 + channel, number, 127);
            REQUIRE((rig.show.capture() == before));
        }
    }
}

TEST_CASE("a profile stands back when another mapping names its device") {
    std::vector<Mapping> mappings = automaticMappings();
    mappings.push_back({"mine", {"nanokontrol", ""}, {}, {}});
    ControlRig rig("", mappings, "nanoKONTROL2:nanoKONTROL2 MIDI 1");
    rig.cc(49, {127});
    CHECK(rig["/layer/b/visible"] == 1);
    CHECK(rig.frames().midi.empty());
}

TEST_CASE("the TouchOSC layouts and the default keys play") {
    ControlRig old("", {shipped("touchosc-mk1")});
    old.osc("/3/xy", {1.0, 0.25});
    CHECK(old["/camera/x"] == 1);
    CHECK(old["/camera/y"] == -0.5);
    ControlRig current("", {shipped("touchosc"), shipped("keyboard")});
    current.osc("/4/multitoggle/2", {0.0});
    current.key("2");
    current.key("w");
    CHECK(current["/layer/b/visible"] == 0);
    CHECK(current["/layer/b/wobble"] == Approx(0.4));
}

TEST_CASE("every controller has the cue, the fader, go and the macros") {
    struct Device {
        std::string port;
        std::vector<Bytes> before;  ///< Shift, or what turns to the mix page.
        Bytes cue, macro, fader, go;
    };
    const std::vector<Device> devices{
        {"nanoKONTROL2", {{0xb0, 46, 127}}, {0xb0, 45, 127}, {0xb0, 1}, {0xb0, 7}, {0xb0, 41, 127}},
        {"APC MINI", {{0x90, 44, 127}}, {0x90, 85, 127}, {0xb0, 49}, {0xb0, 56}, {0x90, 87, 127}},
        {"APC mini mk2", {{0x90, 44, 127}}, {0x90, 115, 127}, {0xb0, 49}, {0xb0, 56}, {0x90, 117, 127}},
        {"MIDI Mix", {{0x90, 27, 127}}, {0xb0, 52, 127}, {0xb0, 23}, {0xb0, 62}, {0xb0, 60, 127}},
        {"Launch Control XL", {{0x98, 105, 127}}, {0x98, 107, 127}, {0xb8, 50}, {0xb8, 84}, {0x98, 108, 127}},
        {"X-TOUCH MINI", {{0x90, 85, 127}, {0x90, 86, 127}}, {0x90, 95, 127}, {0xb0, 17}, {0xe8, 0}, {0x90, 94, 127}},
        {"Midi Fighter Twister", {}, {0xb1, 60, 127}, {0xb0, 49}, {0xb0, 63}, {0xb1, 63, 127}}};
    const std::vector<Mapping> mappings = automaticMappings();
    for (const Device& device : devices) {
        INFO(device.port);
        ControlRig rig("", mappings, device.port);
        const auto play = [&rig](const Bytes& bytes) { rig.midi(bytes[0], bytes[1], bytes[2]); };
        const auto shiftXTouch = [&rig](int velocity) { rig.midi(0x90, 85, velocity); };
        const bool isXTouch = device.port == "X-TOUCH MINI";
        std::ranges::for_each(device.before, play);
        play(device.cue);
        if (isXTouch) shiftXTouch(0);
        for (const int value : {0, 32}) {
            rig.midi(device.macro[0], device.macro[1], value);
            rig.midi(device.fader[0], device.fader[1], value);
        }
        rig.frames(0.5);
        CHECK(rig["/macro/2"] > 0.1);
        CHECK(rig["/mix/progress"] == Approx(0.25).epsilon(0.02));
        if (isXTouch) shiftXTouch(127);
        play(device.go);
        rig.frames(2);
        CHECK(rig.show.swaps() == 1);
        CHECK(rig["/master/level"] == 1);
        CHECK(rig["/layer/b/opacity"] == 1);
    }
}

}  // namespace pvj::test
