#include "support/night_rig.hpp"

namespace pvj::test {
namespace {

struct Message {
    std::uint8_t status = 0, number = 0;
};

/// The controls of one device: those that lead to the night's page, and there one for each thing.
struct NightPage {
    std::string device;
    std::vector<Message> toPage;
    Message shift, secondAct, firstTitle, secondClip, secondEffect;
    bool clipNeedsShift = false;
};

TEST_CASE("each shipped controller plays acts, titles, clips and the rack") {
    const std::vector<NightPage> pages{
        {"APC MINI", {{0x90, 44}}, {0x90, 98}, {0x90, 33}, {0x90, 24}, {0x90, 17}, {0x90, 65}},
        {"APC mini mk2 Control", {{0x90, 44}}, {0x90, 122}, {0x90, 33}, {0x90, 24}, {0x90, 17}, {0x90, 101}},
        {"nanoKONTROL2",
         std::vector<Message>(6, {0xb0, 59}),
         {0xb0, 46},
         {0xb0, 33},
         {0xb0, 36},
         {0xb0, 65},
         {0xb0, 49}},
        {"MIDI Mix",
         std::vector<Message>(4, {0x90, 26}),
         {0x90, 27},
         {0x90, 6},
         {0x90, 15},
         {0x90, 5},
         {0x90, 4},
         true},
        {"Launch Control XL",
         std::vector<Message>(4, {0xb8, 107}),
         {0x98, 105},
         {0x98, 42},
         {0x98, 57},
         {0x98, 74},
         {0x98, 74},
         true},
        {"X-TOUCH MINI", {}, {0x90, 85}, {0x90, 90}, {0x90, 42}, {0x90, 33}, {0x90, 33}, true}};
    for (const NightPage& page : pages) {
        INFO(page.device);
        NightRig rig("acts: {one: p, two: p}\ntitles: {name: Name}\n");
        rig.send("/layer/a/playlist", "act");
        rig.performance().handle(InputEvent(MidiPortEvent{1, true, page.device}), rig.now);
        const auto send = [&rig](Message message, std::uint8_t value) {
            rig.performance().handle(InputEvent(MidiEvent{1, {message.status, message.number, value}, rig.now}),
                                     rig.now);
        };
        const auto tap = [&send](Message message) {
            send(message, 127);
            send(message, 0);
        };
        std::ranges::for_each(page.toPage, tap);
        if (page.toPage.empty()) rig.send("/bank", 5.0);
        tap(page.secondAct);
        tap(page.firstTitle);
        rig.run();
        CHECK(rig["/act/current"] == 2);
        CHECK(rig["/title/current"] == 1);

        send(page.shift, page.clipNeedsShift ? 127 : 0);
        tap(page.secondClip);
        send(page.shift, 0);
        rig.run();
        CHECK(rig["/layer/a/item"] == 2);
        send(page.secondEffect, 127);
        CHECK(rig["/rack/flash/hold"] == 1);
        send(page.secondEffect, 0);
        CHECK(rig["/rack/flash/hold"] == 0);
    }
}

}  // namespace
}  // namespace pvj::test
