#include "devices/dmx/art_net.hpp"
#include "devices/dmx/desk_merger.hpp"
#include "devices/dmx/light_mixer.hpp"
#include "devices/dmx/light_networks.hpp"
#include "devices/dmx/sacn.hpp"
#include "support/pixels.hpp"

namespace pvj::test {
namespace {

DmxFrame deskFrame(char source, int sequence, DmxLevels levels, int priority = 100) {
    return {.source = std::string(16, source),
            .universe = 1,
            .priority = priority,
            .sequence = static_cast<std::uint8_t>(sequence),
            .levels = std::move(levels)};
}

std::optional<DmxLevels> levelsAfter(DeskMerger& desk, const DmxFrame& frame, std::uint32_t host, double now) {
    const std::optional<DmxEvent> event = desk.take(frame, host, now);
    return event ? std::optional(event->levels) : std::nullopt;
}

}  // namespace

TEST_CASE("both protocols read back what they write, and refuse every packet that is cut short") {
    const DmxFrame streamed = deskFrame('a', 200, {1, 2, 255}, 150);
    const DmxPacket stream = sacn::encodeDmx(streamed);
    CHECK(sacn::decode(stream) == streamed);
    const DmxFrame art{.universe = 0x1234, .sequence = 9, .levels = {1, 2, 3, 255}};
    const DmxPacket net = artnet::encodeDmx(art);
    CHECK(std::get<DmxFrame>(artnet::decode(net)) == art);
    CHECK(std::get<artnet::PollReply>(artnet::decode(artnet::encodePollReply(1, 0x1234))).outputUniverses ==
          std::vector{0x1234});
    for (std::size_t size = 0; size < stream.size(); ++size)
        CHECK_THROWS_AS(sacn::decode(std::span(stream).first(size)), Failure);
    for (std::size_t size = 0; size < net.size(); ++size)
        CHECK_THROWS_AS(artnet::decode(std::span(net).first(size)), Failure);
}

TEST_CASE("sACN's previews, other start codes and lists of universes play nothing") {
    for (const auto& [offset, byte] : {std::pair(112, 0x80), std::pair(125, 0xdd)}) {
        DmxPacket packet = sacn::encodeDmx(deskFrame('a', 1, {255}));
        packet.at(offset) = static_cast<char>(byte);
        CHECK_FALSE(sacn::decode(packet));
    }
    CHECK_FALSE(sacn::decode(sacn::encodeDiscovery(std::string(16, 'a'), std::array{1, 2})));
}

TEST_CASE("the desk of the highest priority plays, equals merge, and a spare takes over") {
    DeskMerger desk({});
    CHECK(levelsAfter(desk, deskFrame('a', 1, {10, 20}), 1, 0) == DmxLevels{10, 20});
    CHECK(levelsAfter(desk, deskFrame('b', 1, {99, 99}, 50), 2, 0) == std::nullopt);
    CHECK(levelsAfter(desk, deskFrame('c', 1, {30, 0, 5}), 3, 0) == DmxLevels{30, 20, 5});
    DmxFrame last = deskFrame('c', 2, {255, 255});
    last.endsStream = true;
    CHECK(levelsAfter(desk, last, 3, 1) == DmxLevels{10, 20});
    desk.dropSilentSources(2.4);
    CHECK(levelsAfter(desk, deskFrame('b', 2, {99, 99}, 50), 2, 2.4) == std::nullopt);
    desk.dropSilentSources(2.6);
    CHECK(desk.hosts() == std::vector<std::uint32_t>{2});
    const DmxEvent takeOver = desk.take(deskFrame('b', 3, {99, 99}, 50), 2, 2.6).value();
    CHECK(takeOver.levels == DmxLevels{99, 99});
    CHECK(takeOver.isFirst);
    // The same desk may press a button in its first packet after a silence.
    desk.dropSilentSources(60);
    CHECK(desk.hosts().empty());
    CHECK_FALSE(desk.take(deskFrame('b', 4, {255, 99}, 50), 2, 60).value().isFirst);
}

TEST_CASE("a packet that comes late is dropped, but a count that wraps or starts again is not") {
    DeskMerger desk({.address = 2});
    std::uint8_t level = 0;
    const auto isTaken = [&](int sequence) {
        ++level;
        return levelsAfter(desk, deskFrame('a', sequence, {0, level}), 1, 0) == DmxLevels{level};
    };
    CHECK(isTaken(254));
    CHECK_FALSE(isTaken(254));
    CHECK_FALSE(isTaken(235));
    CHECK(isTaken(1));
    CHECK_FALSE(isTaken(255));
    CHECK(isTaken(237));
    DmxFrame other = deskFrame('a', 238, {9, 99});
    other.universe = 2;
    CHECK(levelsAfter(desk, other, 1, 0) == std::nullopt);
}

TEST_CASE("lights go out on the cables, and on Wi-Fi only if there is none") {
    const Network wifi{.own = {.host = 1}, .kind = Network::Kind::Wifi},
        cable{.own = {.host = 2}, .kind = Network::Kind::Cable};
    const Network pulled{.own = {.host = 3}, .kind = Network::Kind::Unplugged};
    CHECK(lightNetworksAmong({wifi, cable, pulled}) == std::vector{cable});
    CHECK(lightNetworksAmong({wifi}) == std::vector{wifi});
    CHECK(lightNetworksAmong({}) == std::vector{kLoopbackNetwork});
}

TEST_CASE("the lights get the picture where they lie, after the master's level and their own") {
    PixelRig rig(
        "master: {background: '#0000ff'}\nlayers: [{name: a, image: ff0000, shape: none, scale: 0.25, x: -0.5, y: "
        "0.5}]",
        {100, 100});
    Venue venue;
    venue.lights = {
        {.name = "strip", .address = 505, .place = LightLine{.from = {0, 0.25}, .to = {1, 0.25}, .pixels = 2}},
        {.name = "long",
         .universe = 2,
         .address = 508,
         .place = LightLine{.from = {0.25, 1}, .to = {0.25, 0}, .pixels = 2}},
        {.name = "par", .channels = parseLightChannels("drgb 9"), .place = Crop{0.5, 0.5, 0.5, 0.5}, .level = 0.4},
        {.name = "off", .universe = 9, .sends = false}};
    rig.offline.feedsLights = true;
    rig.offline.useVenue(venue);
    LightMixer mixer;
    const auto send = [&](LightFrame frame) {
        for (int count = 0; count < 2; ++count) rig.draw(kFrame);
        frame.lights = rig.offline.lightSamples()->lights;
        frame.spots = rig.offline.lightSamples()->spots;
        return mixer.mix(frame).universes;
    };
    const auto channels = [](const DmxLevels& levels, int first, int count) {
        return DmxLevels(levels.begin() + first - 1, levels.begin() + first - 1 + count);
    };
    const Universes lit = send({});
    REQUIRE(lit.size() == 3);
    CHECK(channels(lit.at({.universe = 1}).now, 505, 6) == DmxLevels{255, 0, 0, 0, 0, 255});
    CHECK(channels(lit.at({.universe = 2}).now, 508, 5) == DmxLevels{0, 0, 255, 0, 0});
    CHECK(channels(lit.at({.universe = 3}).now, 1, 3) == DmxLevels{255, 0, 0});
    CHECK(channels(lit.at({.universe = 1}).now, 1, 5) == DmxLevels{102, 0, 0, 255, 9});
    CHECK(send({.level = 0.2}).at({.universe = 3}).now[0] == 51);

    rig.send("/master/blackout", 1.0);
    for (const auto& entry : send({})) CHECK(entry.second.now == entry.second.dark);
    CHECK(channels(send({.flashed = "par", .isFlashOn = true}).at({.universe = 1}).now, 1, 5) ==
          DmxLevels{102, 255, 255, 255, 9});
}

}  // namespace pvj::test
