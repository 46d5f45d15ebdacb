#include "formats/venue/venue_file.hpp"
#include "support/pixels.hpp"

namespace pvj::test {
namespace {

constexpr Size kProjector{200, 100};
constexpr const char* kWhiteSet = "master: {background: '#ffffff'}\nlayers: []";
constexpr const char* kTwoProjectors =
    "canvas: 360x100\noutputs: [{crop: [0, 0, 0.5556, 1]}, {crop: [0.4444, 0, 0.5556, 1]}]\n";

Venue venueFrom(const std::string& text) {
    Diagnostics diagnostics;
    Reader reader("venue.yaml", diagnostics);
    Venue venue;
    readVenue(reader, reader.parse("version: 1\n" + text).value(), venue);
    REQUIRE(allProblems(diagnostics) == "");
    return venue;
}

Image drawOutput(PixelRig& rig, const Venue& venue, std::size_t output) {
    rig.offline.useVenue(venue, {output});
    return rig.draw();
}

/// For each pixel of the canvas, the light of all the projectors, each of which leaks `leak` at black.
std::pair<double, double> rangeOfLight(PixelRig& rig, const Venue& venue, double leak = 0) {
    const Size canvas = venue.projection.canvas.value();
    std::vector<double> light(canvas.area());
    for (std::size_t index = 0; index < venue.outputs.size(); ++index) {
        const Image image = drawOutput(rig, venue, index);
        const auto left = static_cast<int>(std::lround(venue.outputs[index].crop.left * canvas.width));
        const auto top = static_cast<int>(std::lround(venue.outputs[index].crop.top * canvas.height));
        for (int y = 0; y < kProjector.height; ++y) {
            for (int x = 0; x < kProjector.width; ++x)
                light.at((top + y) * canvas.width + left + x) +=
                    leak + std::pow(pixelAt(image, x, y)[1] / 255.0, venue.blendGamma);
        }
    }
    std::erase(light, 0.0);
    return {std::ranges::min(light), std::ranges::max(light)};
}

}  // namespace

TEST_CASE("the light of overlapping outputs sums to one, however they lie") {
    PixelRig rig(kWhiteSet, kProjector);
    const std::string grid = R"(canvas: 320x160
outputs: [{crop: [0, 0, 0.625, 0.625]}, {crop: [0.375, 0, 0.625, 0.625]},
          {crop: [0, 0.375, 0.625, 0.625]}, {crop: [0.375, 0.375, 0.625, 0.625]}])";
    const std::string uneven = R"(canvas: 400x125
outputs: [{crop: [0, 0, 0.5, 0.8]}, {crop: [0.2, 0.2, 0.5, 0.8]}, {crop: [0.45, 0.08, 0.5, 0.8]}])";
    for (const std::string& text :
         {std::string(kTwoProjectors), kTwoProjectors + std::string("blend_gamma: 2.6"), grid, uneven}) {
        INFO(text);
        const auto [least, most] = rangeOfLight(rig, venueFrom(text));
        CHECK(least > 0.985);
        CHECK(most < 1.015);
    }
    // Half way through, each gives half the light.
    const Image left = drawOutput(rig, venueFrom(kTwoProjectors), 0);
    CHECK(std::abs(pixelAt(left, 179, 50)[0] + pixelAt(left, 180, 50)[0] - 2 * 186) <= 2);
}

TEST_CASE("blend_black makes black even across an overlap, and without it a blackout is black") {
    PixelRig rig(kWhiteSet, kProjector);
    rig.send("/master/level", 0.0);
    const double leak = std::pow(0.1, 2.2);
    const auto [least, most] = rangeOfLight(rig, venueFrom(kTwoProjectors + std::string("blend_black: 0.1")), leak);
    CHECK(most / least < 1.05);

    Venue lifted = venueFrom(kTwoProjectors);
    lifted.outputs[0].projection.blackLevel = 0.2;
    CHECK(pixelAt(drawOutput(rig, lifted, 0), 50, 50) == std::array{0, 0, 0});
}

TEST_CASE("an output shows its crop pixel for pixel, and each projection key as a venue of one output does") {
    const std::string set =
        "layers: [{name: a, image: 'ff8000', x: 0.3, y: 0.2, scale: 0.8}]\nmaster: {background: '#204080'}";
    const Image whole = PixelRig(set, {400, 100}).draw();
    PixelRig rig(set, kProjector);
    const Image plain = rig.draw();
    CHECK(difference(drawOutput(rig, venueFrom("outputs: [{}, {}]"), 1), plain) == 0);

    const Image half = drawOutput(rig, venueFrom("outputs: [{crop: [0, 0, 0.5, 1]}, {crop: [0.5, 0, 0.5, 1]}]"), 1);
    for (int x = 0; x < 200; ++x) CHECK(pixelAt(half, x, 40) == pixelAt(whole, 200 + x, 40));

    rig.send("/master/level", 0.7);
    for (const std::string keys :
         {"flip_x: true", "flip_y: true", "rotate: 90", "rotate: 270, fit: cover", "gamma: 1.6", "black_level: 0.1",
          "soft_edges: {left: 0.3, top: 0.1}", "corners: {top_left: [0.2, 0.1], bottom_right: [0.9, 0.7]}"}) {
        INFO(keys);
        const Image alone = drawOutput(rig, venueFrom("canvas: 130x100\noutputs: [{" + keys + "}]"), 0);
        const Image amongOthers = drawOutput(rig, venueFrom("canvas: 130x100\noutputs: [{" + keys + "}, {}]"), 0);
        CHECK(difference(alone, plain) > 5);
        CHECK(difference(alone, amongOthers) < 1.2);
    }
}

TEST_CASE("the flash limiter holds on the canvas that outputs and receivers are given") {
    const auto flashesInTwoSeconds = [](const std::string& limiter) {
        PixelRig rig(kWhiteSet, {40, 20});
        rig.offline.useVenue(venueFrom("outputs: [{}, {}]\nflash_limiter: " + limiter), {1});
        int flashes = 0;
        for (int turn = 0; turn < 20; ++turn) {
            rig.send("/master/level", 0.0);
            rig.draw(0.05);
            rig.send("/master/level", 1.0);
            flashes += pixelAt(rig.draw(0.05), 20, 10)[0] > 128 ? 1 : 0;
        }
        return flashes;
    };
    CHECK(flashesInTwoSeconds("false") == 20);
    CHECK(flashesInTwoSeconds("true") <= 6);
}

TEST_CASE("slices in pixels are exact, however they are turned, and the rest of the output is black") {
    const std::string set = "layers: [{name: a, image: moon.jpg, shape: none, scale: 3}, {name: b, text: Hi}]";
    const Image canvas = PixelRig(set, {331, 187}).draw();
    PixelRig rig(set, kProjector);
    const std::string upright = R"(canvas: 331x187
outputs:
  - slices:
      - {from: [140, 70, 53, 41], to: [3, 5]}
      - {from: [100, 93, 130, 1], to: [80, 99], flip_x: true}
      - {from: [150, 80, 9, 20], to: [3, 60], flip_y: true}
      - {from: [150, 80, 41, 30], to: [56, 5], rotate: 90}
      - {crop: [0.453172, 0.427807, 0.060423, 0.053476], corners: {top_left: [0.5, 0.5], top_right: [0.6, 0.5],
                                                                  bottom_right: [0.6, 0.6], bottom_left: [0.5, 0.6]}})";
    // Those are copied. With one that reaches past the canvas, all go through the projector's shader.
    const std::string others = R"(
      - {from: [321, 0, 20, 4], to: [150, 0]})";
    for (const bool hasOthers : {false, true}) {
        const Image shown = drawOutput(rig, venueFrom(hasOthers ? upright + others : upright), 0);
        const auto wanted = [&](int x, int y) -> std::array<int, 3> {
            const auto isIn = [=](int left, int top, int width, int height) {
                return x >= left && x < left + width && y >= top && y < top + height;
            };
            if (isIn(3, 5, 53, 41)) return pixelAt(canvas, 140 + x - 3, 70 + y - 5);
            if (isIn(80, 99, 130, 1)) return pixelAt(canvas, 229 - (x - 80), 93);
            if (isIn(3, 60, 9, 20)) return pixelAt(canvas, 150 + x - 3, 99 - (y - 60));
            if (isIn(100, 50, 20, 10)) return pixelAt(canvas, 150 + x - 100, 80 + y - 50);
            if (isIn(56, 5, 30, 41)) return pixelAt(canvas, 190 - (y - 5), 80 + x - 56);
            if (hasOthers && isIn(150, 0, 10, 4)) return pixelAt(canvas, 321 + x - 150, y);
            return {0, 0, 0};
        };
        int wrong = 0, lit = 0;
        for (int y = 0; y < kProjector.height; ++y) {
            for (int x = 0; x < kProjector.width; ++x) {
                wrong += pixelAt(shown, x, y) != wanted(x, y) ? 1 : 0;
                lit += pixelAt(shown, x, y) != std::array{0, 0, 0} ? 1 : 0;
            }
        }
        CHECK(wrong == 0);
        CHECK(lit > 2000);
    }
}

TEST_CASE("a later slice covers an earlier one, and no slice draws on its neighbour") {
    PixelRig rig(kWhiteSet, kProjector);
    const Image image = drawOutput(rig, venueFrom(R"(outputs:
  - slices: [{to: [0, 0, 50, 100]}, {to: [50, 0, 150, 50]}, {to: [20, 60, 20, 20], soft_edges: {left: 1}}])"),
                                   0);
    for (int x = 0; x < 200; ++x) CHECK(pixelAt(image, x, 20) == std::array{255, 255, 255});
    CHECK(pixelAt(image, 50, 50) == std::array{0, 0, 0});
    CHECK(pixelAt(image, 20, 70)[0] < 10);
}

TEST_CASE("a mask is black all over, fades outwards, and leaves the rest alone") {
    PixelRig rig(kWhiteSet, kProjector);
    const std::string arch = "[[0.2, 1], [0.2, 0.2], [0.8, 0.2], [0.8, 1], [0.7, 1], [0.7, 0.5], [0.3, 0.5], [0.3, 1]]";
    const Image image =
        drawOutput(rig, venueFrom("outputs: [{masks: [" + arch + "], mask_softness: 0.1, black_level: 0.2}]"), 0);
    for (const auto& [x, y] : {std::pair(40, 20), std::pair(159, 99), std::pair(100, 49), std::pair(50, 80)})
        CHECK(pixelAt(image, x, y)[0] == 0);
    for (const auto& [x, y] : {std::pair(29, 50), std::pair(100, 9), std::pair(100, 80)})
        CHECK(pixelAt(image, x, y)[0] == 255);
    CHECK(std::abs(pixelAt(image, 34, 50)[0] + pixelAt(image, 35, 50)[0] - 255) <= 2);
    CHECK(std::abs(pixelAt(image, 100, 14)[0] + pixelAt(image, 100, 15)[0] - 255) <= 2);

    const Image hard = drawOutput(rig, venueFrom("outputs: [{masks: [" + arch + "], mask_softness: 0}]"), 0);
    CHECK(pixelAt(hard, 39, 50)[0] == 255);
    CHECK(pixelAt(hard, 40, 50)[0] == 0);
}

TEST_CASE("the test card names each slice") {
    PixelRig rig("layers: []", kProjector);
    rig.offline.showsTestCard = true;
    const auto named = [&rig](const std::string& name) {
        return drawOutput(
            rig,
            venueFrom("outputs: [{slices: [{to: [0, 0, 100, 100]}, {name: " + name + ", to: [100, 0, 100, 100]}]}]"),
            0);
    };
    const Image booth = named("booth"), bar = named("Bühne");
    CHECK(difference(booth, bar) > 8);
    for (int x = 0; x < 100; ++x) CHECK(pixelAt(booth, x, 50) == pixelAt(bar, x, 50));
}

TEST_CASE("a mesh point lands where it says, under a corner pin too") {
    PixelRig rig("layers: []", kProjector);
    rig.offline.showsTestCard = true;
    Venue venue = venueFrom("corners: {top_left: [0.2, 0.1]}");
    Mesh& mesh = venue.projection.mesh;
    mesh = mesh.resampled(3, 3);
    const Point wanted{120.5 / 200, 40.5 / 100};
    mesh.points[4] = transformed(venue.projection.outputToQuad(), wanted);
    // The card's two white lines cross at the middle of the picture.
    const Image image = drawOutput(rig, venue, 0);
    CHECK(pixelAt(image, 120, 40)[0] > 250);
    for (const auto& [x, y] : {std::pair(118, 38), std::pair(122, 38), std::pair(118, 42), std::pair(122, 42)})
        CHECK(pixelAt(image, x, y)[0] < 128);
    CHECK(pixelAt(image, 5, 5) == std::array{0, 0, 0});
}

TEST_CASE("on the test card, the marks of two aligned outputs meet in white") {
    PixelRig rig("layers: []", kProjector);
    rig.offline.showsTestCard = true;
    const Image left = drawOutput(rig, venueFrom(kTwoProjectors), 0);
    const Image right = drawOutput(rig, venueFrom(kTwoProjectors), 1);
    // A line of the grid runs through x = 167.5 on the canvas.
    CHECK(isNear(pixelAt(left, 167, 20), {255, 0, 255}, 3));
    CHECK(isNear(pixelAt(right, 7, 20), {0, 255, 0}, 3));
}

TEST_CASE("soft edges leave a blended overlap alone, and still soften the outer sides") {
    PixelRig rig(kWhiteSet, kProjector);
    const auto pairWith = [](const std::string& leftKeys, const std::string& rightKeys) {
        return venueFrom("canvas: 360x100\noutputs: [{crop: [0, 0, 0.5556, 1], " + leftKeys +
                         "}, {crop: [0.4444, 0, 0.5556, 1], " + rightKeys + "}]");
    };
    CHECK(rangeOfLight(rig, pairWith("soft_edges: {right: 0.3}", "soft_edges: {left: 0.2}")).first > 0.985);

    // Flipped, the left output meets its neighbour with its own left side.
    const Image hard = drawOutput(rig, pairWith("flip_x: true", "blend: true"), 0);
    const Image soft = drawOutput(rig, pairWith("flip_x: true, soft_edges: {left: 0.2, right: 0.2}", "blend: true"), 0);
    CHECK(pixelAt(soft, 20, 50) == pixelAt(hard, 20, 50));
    CHECK(std::abs(pixelAt(soft, 180, 50)[0] - 125) < 6);
}

}  // namespace pvj::test
