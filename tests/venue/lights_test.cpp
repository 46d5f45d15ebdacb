#include "formats/venue/venue_file.hpp"
#include "support/rig.hpp"
#include "venue/light_addresses.hpp"
#include "venue/light_colors.hpp"

namespace pvj::test {
namespace {

using ChannelValues = std::vector<std::uint8_t>;

ChannelValues valuesFor(const std::string& channels, Color color, double gamma = 1) {
    return channelValuesOf({.channels = parseLightChannels(channels), .gamma = gamma}, color);
}

std::string problemsOfRoom(const std::string& text, Venue* venue = nullptr) {
    Diagnostics diagnostics;
    Reader reader("club.yaml", diagnostics);
    Venue read;
    readVenue(reader, reader.parse("version: 1\n" + text).value(), venue != nullptr ? *venue : read);
    return allProblems(diagnostics);
}

/// A wash's area, of which that share has the first colour and the rest the second.
std::vector<Color> cellsOf(Color first, double share, Color second) {
    std::vector<Color> cells(100, second);
    std::fill_n(cells.begin(), std::lround(100 * share), first);
    return cells;
}

}  // namespace

TEST_CASE("a fixture's channels get their colours in any order, with white, a dimmer and fixed values") {
    const Color pale{1, 0.6, 0.2};
    CHECK(valuesFor("rgb", pale) == ChannelValues{255, 153, 51});
    CHECK(valuesFor("GRB", pale) == ChannelValues{153, 255, 51});
    CHECK(valuesFor("rgbw", pale) == ChannelValues{204, 102, 0, 51});
    CHECK(valuesFor("dimmer, red, green, blue, 0, 255", {0.4, 0.2, 0}) == ChannelValues{102, 255, 128, 0, 0, 255});
    CHECK(valuesFor("drgb 7", {}) == ChannelValues{0, 0, 0, 0, 7});
    CHECK(valuesFor("w", {0, 0, 0.4}) == ChannelValues{102});
    CHECK(valuesFor("rgb", {1, 0.5, 0}, 2) == ChannelValues{255, 64, 0});
    CHECK(toText(parseLightChannels("D r g b 0 255 w")) == "drgb 0 255 w");
    for (const char* wrong : {"", "rgx", "256", "0.5"}) CHECK_THROWS_AS(parseLightChannels(wrong), Failure);
}

TEST_CASE("a strip goes on in the next universe, and splits no pixel") {
    const StageLight strip{.universe = 3, .address = 505, .place = LightLine{.pixels = 175}};
    const std::vector<PixelRun> runs = runsOf(strip);
    REQUIRE(runs.size() == 3);
    CHECK(std::array{runs[0].pixels, runs[1].pixels, runs[2].pixels} == std::array{2, 170, 3});
    CHECK(addressText(strip) == "sACN 3.505-5.9");
    const StageLight next = nextLight({strip}, std::nullopt, false);
    CHECK(addressText(next) == "sACN 5.10-12");
    CHECK_FALSE(next.sends);
    CHECK(addressText(nextLight({}, DeskSettings{}, false)) == "sACN 2.1-3");
}

TEST_CASE("what is wrong with a room is told with its line") {
    const std::string strip = "lights:\n- {name: a, protocol: artnet, pixels: 171, line: [[0, 0], [1, 0]]}\n";
    const std::vector<std::pair<std::string, std::string>> cases{
        {strip + "- {name: b, protocol: artnet, universe: 1, address: 3}",
         "club.yaml:4:3: 'b' overlaps 'a', which has the addresses 1 to 3 of Art-Net universe 1"},
        {strip + "- {name: b, protocol: artnet, universe: 1, address: 4, to: 10.0.0.5}", "both need `to`"},
        {strip + "- {name: A, protocol: sacn}", "club.yaml:4:3: there is a light called 'A' already"},
        {strip + "desk: {protocol: artnet, universe: 1}", "which is the desk's"},
        {"lights: [{protocol: sacn, universe: 0}]", "club.yaml:2:"},
        {"lights: [{protocol: sacn, address: 511}]", "reach past address 512"},
        {"lights: [{protocol: sacn, pixels: 4}]", "needs a `line`"},
        {"lights: [{protocol: sacn, to: 10.0.0.0/24}]", "is not an address"},
        {"lights: [{protocol: sacn, channels: rgba}]", "'rgba' is no channel"},
        {"lights: [{protocol: sacn, channels: rgbw 0 0 0 0 0, pixels: 8192, line: [[0, 0], [1, 0]]}]",
         "limit of 128 universes"},
        {"lights: [{universe: 1}]", "needs a `protocol`"},
        {"outputs: [{masks: [[0, 0], [1, 0], [1, 1]]}]", "`masks` is a list of masks"},
        {"outputs: [{slices: [{to: [0, 0]}]}]", "in whole pixels"},
        {"outputs: [{slices: [{crop: [0, 0, 1, 1], from: [0, 0, 4, 4]}]}]", "either `crop` or `from`"},
        {"outputs: [{rotate: 90, slices: [{}]}]", "`rotate` does nothing beside `slices`"}};
    for (const auto& row : cases) {
        const std::string problems = problemsOfRoom(row.first);
        CHECK_MESSAGE(problems.find(row.second) != std::string::npos, row.first, " gave ", problems);
    }
    CHECK(problemsOfRoom("lights: [{protocol: Art-Net, to: 10.0.0.5}, {protocol: ARTNET, to: 10.0.0.6}]\ndesk: "
                         "{protocol: artnet}") == "");
}

TEST_CASE("a room's file opens whole, is written as it was read, and the panel can take its desk away") {
    Diagnostics diagnostics;
    const VenueFiles files = loadVenue(Path(PORTALVJ_FIXTURES) / "room/club.yaml", diagnostics);
    REQUIRE(allProblems(diagnostics) == "");
    const Venue& club = files.adjusted;
    CHECK(club.outputs.at(0).slices.at(1).to == PixelPlace{384, 0, 64, 256});
    CHECK(club.outputs.at(1).masks.polygons.at(0).size() == 4);
    CHECK(addressText(club.lights.at(0)) == "Art-Net 0.1-1.390");
    CHECK(toText(club.lights.at(2).channels) == "drgb 0 255");
    CHECK(club.desk == DeskSettings{.protocol = DmxProtocol::Sacn, .universe = 2, .address = 101});

    const auto readOver = [](Venue base, const std::string& text) {
        REQUIRE(problemsOfRoom(text.substr(text.find('\n') + 1), &base) == "");
        return base;
    };
    CHECK(readOver({}, venueText(club)) == club);
    CHECK(readOver(club, venueText({}, club)) == Venue{});
}

TEST_CASE("a wash shows the strong colour of its area, and not the grey of its mean") {
    const auto washOf = [](const std::vector<Color>& cells) {
        return valuesFor("rgb", WashFilter().follow(cells, {}));
    };
    const Color orange{1, 0.4, 0}, blue{0, 0.6, 1};
    CHECK(washOf(cellsOf(orange, 1, {})) == ChannelValues{255, 102, 0});
    CHECK(washOf(cellsOf({0.4, 0.4, 0.4}, 1, {})) == ChannelValues{102, 102, 102});
    CHECK(washOf(cellsOf(orange, 0.3, {})) == ChannelValues{255, 102, 0});
    for (const std::vector<Color>& cells : {cellsOf(orange, 0.6, blue), cellsOf(orange, 0.3, {0.5, 0.5, 0.5})}) {
        CHECK(washOf(cells)[0] > 245);
        CHECK(washOf(cells)[2] < 8);
    }
    CHECK(washOf(cellsOf(orange, 0.01, {}))[0] == 51);
}

TEST_CASE("a wash is steady in fog and between two colours, but follows a cut and a blackout at once") {
    WashFilter wash;
    double time = 0;
    const auto next = [&](const std::vector<Color>& cells, double level = 1) {
        return wash.follow(cells, {.masterLevel = level, .time = time += 0.025});
    };
    std::vector<double> reds;
    for (int frame = 0; frame < 200; ++frame) {
        const double fog = frame % 4 < 2 ? 0.06 : -0.06;
        const Color shown = next(cellsOf({0.7 + fog, 0, 0}, frame == 0 ? 0.55 : 0.5 + fog / 4, {0, 0, 0.7}));
        if (frame >= 100) reds.push_back(shown.r);
    }
    CHECK(std::ranges::min(reds) > 0.6);
    CHECK(std::ranges::max(reds) - std::ranges::min(reds) < 0.01);

    const std::vector<Color> green = cellsOf({0, 1, 0}, 1, {});
    for (int frame = 0; frame < 4; ++frame) next(green);
    CHECK(next(green).g > 0.95);
    CHECK(next(cellsOf({}, 1, {}), 0) == Color{});
    CHECK(next(cellsOf({0, 0.5, 0}, 1, {}), 0.5).g == doctest::Approx(0.5).epsilon(0.02));
}

}  // namespace pvj::test
