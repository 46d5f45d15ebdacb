#include "venue/outputs.hpp"

#include <doctest/doctest.h>

#include "base/diagnostics.hpp"
#include "venue/edge_blend.hpp"
#include "venue/sending.hpp"

namespace pvj::test {

TEST_CASE("a mesh passes through its points, is an even arc through three, and keeps its shape with more") {
    const Mesh straight = Mesh{}.resampled(5, 4);
    CHECK(straight.bend({0.13, 0.71}).x == doctest::Approx(0.13));
    CHECK(straight.bend({0.13, 0.71}).y == doctest::Approx(0.71));

    Mesh arc = Mesh{}.resampled(3, 2);
    arc.points[1].y = 0.2;
    for (const Mesh& mesh : {arc, arc.resampled(9, 5)}) {
        for (const double x : {0.0, 0.1, 0.25, 0.5, 0.8, 1.0})
            CHECK(mesh.bend({x, 0}).y == doctest::Approx(0.8 * x * (1 - x)));
    }

    Mesh dented = straight;
    dented.points[7] = {0.6, 0.2};
    CHECK(dented.bend({0.5, 1.0 / 3}).x == doctest::Approx(0.6));
    CHECK(dented.bend({0.5, 1.0 / 3}).y == doctest::Approx(0.2));
    CHECK(dented.bend({0.75, 1.0 / 3}).x == doctest::Approx(0.75));
}

TEST_CASE("only crops that overlap in part blend, and mirrors count once") {
    const Crop left{0, 0, 0.6, 1};
    const Crop right{0.4, 0, 0.6, 1};
    const auto partsOf = [](const std::vector<VenueOutput>& outputs) {
        Venue venue;
        venue.outputs = outputs;
        std::vector<std::size_t> counts;
        for (const EdgeBlend& blend : edgeBlendsOf(venue)) counts.push_back(blend.parts.size());
        return counts;
    };
    using Counts = std::vector<std::size_t>;
    CHECK(partsOf({{}, {}}) == Counts{0, 0});
    CHECK(partsOf({{.crop = left}, {.crop = right}, {}}) == Counts{2, 2, 0});
    CHECK(partsOf({{.crop = left}, {.crop = right}, {.crop = right}}) == Counts{2, 2, 2});
    CHECK(partsOf({{.crop = left}, {.crop = right}, {.crop = {0.3, 0, 0.3, 1}}}) == Counts{2, 2, 0});
    CHECK(partsOf({{.crop = left}, {.crop = right, .blends = false}}) == Counts{0, 0});
    CHECK(partsOf({{.crop = {0, 0, 0.3334, 1}}, {.crop = {0.3333, 0, 0.6667, 1}}}) == Counts{0, 0});
}

TEST_CASE("two projectors side by side keep the first one's alignment, and show the canvas one to one") {
    Venue venue;
    venue.monitor = "HDMI-1";
    venue.projection.gamma = 2;
    venue.projection.canvas = Size{1280, 720};
    CHECK_FALSE(sideBySideOverlap(venue));
    placeSideBySide(venue, 320.0 / 1920);
    REQUIRE(venue.outputs.size() == 2);
    CHECK(venue.outputs[0].name == "left");
    CHECK(venue.outputs[0].monitor == "HDMI-1");
    CHECK(venue.outputs[0].projection.gamma == 2);
    CHECK(venue.outputs[1].name == "right");
    CHECK(sideBySideOverlap(venue).value_or(0) == doctest::Approx(320.0 / 1920));
    CHECK(canvasSizeOf(venue, venue.outputs[1], {1920, 1080}) == Size{3520, 1080});
    CHECK_FALSE(wholeCanvasProjection(venue));

    venue.projection.canvas = Size{1760, 540};
    placeSideBySide(venue, 0.25);
    CHECK(venue.projection.canvas == Size{1680, 540});
    venue.projection.canvas.reset();

    removeOutput(venue, 0);
    CHECK(wholeCanvasProjection(venue) == Projection{});
    for (int count = 0; count < 10; ++count) addOutput(venue);
    CHECK(venue.outputs.size() == kMaxOutputs);
}

TEST_CASE("a stream's address is checked and named without its key") {
    const auto receiver = [](const char* typed) { return receiverOf(checkedStreamAddress(typed)); };
    CHECK(receiver(" RTMP://live.example/app/KEY\r\n") == "rtmp://live.example");
    CHECK(receiver("rtmp://me:KEY@10.0.0.1:1936/app?KEY") == "rtmp://10.0.0.1:1936");
    CHECK(receiver("srt://[::1]:9000?streamid=#!::r=KEY,m=publish&passphrase=100%KEY-KEY") == "srt://[::1]:9000");
    CHECK(receiver("rtmps://live.example:443/rtmp/KEY") == "rtmps://live.example:443");
    CHECK(receiver("srt://:9000?mode=listener") == "srt://:9000");
    for (const char* wrong :
         {"", "KEY", "file:///KEY", "http://host/KEY", "srt://host?KEY", "rtmp:///KEY", "rtmp://host/app KEY",
          "rtmp://me:KEY/x@host/app", "srt://host:99999?KEY", "rtmps:///KEY", "srt://host:1?passphrase=KEY%40%40%40"}) {
        INFO(wrong);
        try {
            checkedStreamAddress(wrong);
            FAIL("it was taken");
        } catch (const UsageError& error) {
            CHECK(std::string(error.what()).find("KEY") == std::string::npos);
        }
    }
}

TEST_CASE("SRT's passphrase and streamid are unescaped once, and the other options stay in the address") {
    const StreamTarget target =
        streamTargetOf("srt://host:1?streamid=%23!::r=a%2520&mode=caller&passphrase=a%26b%2B+c");
    CHECK(target.streamId == "#!::r=a%20");
    CHECK(target.passphrase == "a&b+ c");
    CHECK(target.address == "srt://host:1?mode=caller");
    CHECK(streamTargetOf("srt://host:1?passphrase=100%sure").passphrase == "100%sure");
    CHECK(streamTargetOf("rtmp://host/app?streamid=%23").address == "rtmp://host/app?streamid=%23");
    CHECK_THROWS_AS(checkedStreamAddress("srt://host:1?passphrase=" + std::string(81, 'x')), UsageError);
}

TEST_CASE("a server's words lose whatever resembles the key") {
    const StreamTarget target = streamTargetOf("rtmp://anna:pass%21@host/app/live_123456789?token=XYZ");
    CHECK(withoutSecrets("Bad (LIVE_1234), xyz and pass! from anna on host", target) ==
          "Bad ... ... and ... from ... on host");
}

}  // namespace pvj::test
