#include <cstring>
#include <set>

#include "render/portal/tile_planner.hpp"
#include "support/rig.hpp"

namespace pvj::test {
namespace {

PortalShape shapeOf(const std::string& keys) {
    return {ShowRig("layers: [{name: a, image: a.jpg, " + keys + "}]").portal(),
            {.pixels = {640, 360}, .aspect = 16.0 / 9}};
}

std::size_t tilesOf(const TilePlanner& planner, std::size_t portal) {
    std::size_t tiles = 0;
    for (const TileBatch& batch : planner.batches()) {
        if (batch.portal != portal) continue;
        for (const TileRect& rect : planner.rects().subspan(batch.first, batch.count))
            tiles += static_cast<std::size_t>(rect.count());
    }
    return tiles;
}

}  // namespace

TEST_CASE("noise bounds hold every texel of a box, and are 0 to 1 where a page is unknown") {
    constexpr std::size_t kSide = noise::kPageTexels;
    std::vector<std::uint16_t> texels(kSide * kSide);
    for (std::size_t at = 0; at < texels.size(); ++at)
        texels[at] = static_cast<std::uint16_t>(20'000 + at % kSide * 100 + randomAt(1, at) % 2000);
    std::vector<std::uint8_t> bytes(texels.size() * 2);
    std::memcpy(bytes.data(), texels.data(), bytes.size());
    NoiseBounds bounds;
    bounds.learnPage(0, 0, bytes.data());

    for (std::uint64_t trial = 0; trial < 200; ++trial) {
        const std::size_t x = 40 + randomAt(2, trial) % 48, y = 40 + randomAt(3, trial) % 48, half = trial % 6 + 1;
        const auto real = [](std::size_t number) { return static_cast<float>(number); };
        const Interval found = bounds.over({real(x), real(y), real(half), real(half)});
        REQUIRE(found.high - found.low < 0.25);
        for (std::size_t row = y - half; row < y + half; ++row) {
            for (std::size_t column = x - half; column < x + half; ++column)
                REQUIRE(Range{found.low, found.high}.contains(texels[row * kSide + column] / 65535.0));
        }
    }
    const Interval unknown = bounds.over({500, 500, 2, 2});
    CHECK(unknown.low <= 0);
    CHECK(unknown.high >= 1);
}

TEST_CASE("a portal is solid picture in the middle, rim at its edge, and nothing far out; inverted, the reverse") {
    const NoiseBounds unknown;
    const auto contentAt = [&unknown](const PortalShape& shape, float x) {
        return shape.judge({.x = x, .halfWidth = 0.01F, .halfHeight = 0.01F}, unknown).content;
    };
    const std::string circle = "shape: circle, aspect: 1, size: 0.5, wobble: 0.1, pad: 1";
    CHECK(contentAt(shapeOf(circle), 0) == TileContent::Picture);
    CHECK(shapeOf(circle).judge({}, unknown).solid);
    CHECK(contentAt(shapeOf(circle), 0.5F) == TileContent::Rim);
    CHECK(contentAt(shapeOf(circle), 0.7F) == TileContent::Fog);
    CHECK(contentAt(shapeOf(circle), 1.5F) == TileContent::Nothing);
    CHECK(contentAt(shapeOf(circle + ", invert: true, outer_edge: 0.1"), 0) == TileContent::Nothing);
    CHECK(contentAt(shapeOf(circle + ", invert: true"), 0.9F) == TileContent::Picture);
}

TEST_CASE("a portal behind an opaque one gets no tiles, and behind a clear one it gets all of its own") {
    const NoiseBounds unknown;
    const auto tilesBehind = [&unknown](std::optional<bool> frontIsOpaque) {
        TilePlanner planner;
        planner.begin({640, 360}, {.rows = 27});
        if (frontIsOpaque) planner.add(1, shapeOf("scale: 9"), *frontIsOpaque, unknown);
        planner.add(0, shapeOf("scale: 0.3"), true, unknown);
        planner.finish(true);
        return tilesOf(planner, 0);
    };
    CHECK(tilesBehind(std::nullopt) > 20);
    CHECK(tilesBehind(false) == tilesBehind(std::nullopt));
    CHECK(tilesBehind(true) == 0);
}

TEST_CASE("bands together give every tile just what one whole plan gives it") {
    const std::vector shapes{shapeOf("scale: 0.6, rotation: 30"), shapeOf("scale: 0.4, x: 0.5, y: 0.6"), shapeOf("")};
    const NoiseBounds unknown;
    const auto planned = [&](int bands) {
        constexpr std::size_t kBare = 99;
        std::multiset<std::tuple<int, int, std::size_t, TileContent, bool, bool>> tiles;
        const auto note = [&tiles](std::span<const TileRect> rects, const TileBatch& batch) {
            for (const TileRect& rect : rects) {
                for (int y = rect.bottom; y < rect.top; ++y) {
                    for (int x = rect.left; x < rect.right; ++x)
                        tiles.emplace(x, y, batch.portal, batch.content, batch.farthest, batch.nearest);
                }
            }
        };
        TilePlanner planner;
        for (int band = 0; band < bands; ++band) {
            planner.begin({640, 360}, {.rows = 27}, {.index = band, .count = bands});
            for (std::size_t index = 0; index < shapes.size(); ++index)
                planner.add(index, shapes[index], true, unknown);
            planner.finish(true);
            for (const TileBatch& batch : planner.batches())
                note(planner.rects().subspan(batch.first, batch.count), batch);
            note(planner.bareRects(), {.portal = kBare});
        }
        return tiles;
    };
    CHECK(planned(1).size() > 40 * 23);
    // The picture has 23 rows, so 30 bands leave some empty.
    for (const int bands : {2, 4, 30}) CHECK(planned(bands) == planned(1));
}

TEST_CASE("a small portal in a crowd takes one draw call, over the very tiles that it would take otherwise") {
    const auto plan = [](TileCosts costs) {
        TilePlanner planner;
        planner.begin({640, 360}, costs);
        planner.add(0, shapeOf("scale: 0.5"), true, NoiseBounds());
        planner.finish(false);
        return planner;
    };
    const TilePlanner alone = plan({.rows = 27});
    const TilePlanner inCrowd = plan({.rows = 27, .pixelsPerDraw = 200'000, .marksFarthest = false});
    CHECK(alone.batches().size() == 3);
    REQUIRE(inCrowd.batches().size() == 1);
    CHECK(inCrowd.batches()[0].content == TileContent::Rim);
    CHECK_FALSE(inCrowd.batches()[0].farthest);
    CHECK(tilesOf(inCrowd, 0) == tilesOf(alone, 0));
}

}  // namespace pvj::test
