#include "venue/warp.hpp"

#include <random>

#include "formats/venue/venue_file.hpp"
#include "support/rig.hpp"
#include "venue/outputs.hpp"

namespace pvj::test {
namespace {

using HandleOf = MoveHandle::Kind;
constexpr OutputSizes kWarpSizes{.canvas = {800, 400}, .window = {400, 200}};

Venue afterWarps(std::initializer_list<WarpChange> changes, Venue venue = {}) {
    for (const WarpChange& change : changes) venue = warped(venue, 0, change, kWarpSizes);
    return venue;
}

}  // namespace

TEST_CASE("a slice in pixels snaps to its neighbour, stays on the output, and is nudged by single pixels") {
    const Venue two = afterWarps({AddSlice{}, AddSlice{}});
    CHECK(two.outputs[0].slices[1].to == PixelPlace{100, 0, 100, 50});
    CHECK(two.projection.canvas == kWarpSizes.canvas);
    const auto placeAfter = [&two](const MoveHandle& move) {
        return afterWarps({move}, two).outputs[0].slices[1].to.value();
    };
    const Point nearlyUnder{0.01, 0.26};
    CHECK(placeAfter({.part = 1, .movesAll = true, .to = nearlyUnder}) == PixelPlace{4, 52, 100, 50});
    CHECK(placeAfter({.part = 1, .movesAll = true, .to = nearlyUnder, .snapReach = 0.02}) ==
          PixelPlace{0, 50, 100, 50});
    CHECK(placeAfter({.part = 1, .movesAll = true, .to = Point{2, 2}}) == PixelPlace{300, 150, 100, 50});
    CHECK(placeAfter({.part = 1, .index = 2, .by = {1.0 / 400, 0}}) == PixelPlace{100, 0, 101, 50});
    CHECK(placeAfter({.part = 1, .index = 0, .to = Point{1, 1}}) == PixelPlace{199, 49, 1, 1});
}

TEST_CASE("the first slice takes over how the output was pinned, and the output keeps its tone") {
    Venue pinned = afterWarps({MoveHandle{.to = Point{0.004, 0.1}, .snapReach = 0.02}});
    CHECK(pinned.outputs.empty());
    CHECK(pinned.projection.corners[0] == Point{0.004, 0.1});
    pinned.projection.gamma = 2;
    const VenueOutput sliced = afterWarps({AddSlice{}}, pinned).outputs.at(0);
    CHECK(sliced.slices.at(0).projection.corners == pinned.projection.corners);
    CHECK(sliced.projection == Projection{.gamma = 2});
}

TEST_CASE("a slice leaves its pixels only where a file can hold it in shares") {
    const PixelPlace some{10, 10, 20, 20};
    CHECK(storableInShares({.from = some, .to = some}, kWarpSizes));
    CHECK_FALSE(storableInShares({.from = PixelPlace{790, 0, 20, 20}, .to = some}, kWarpSizes));
    CHECK_FALSE(storableInShares({.from = some, .to = PixelPlace{3456, 0, 384, 20}}, kWarpSizes));
    CHECK_FALSE(
        storableInShares({.from = some, .to = PixelPlace{0, 0, 1, 2}}, {.canvas = {99, 99}, .window = {3840, 2160}}));
}

TEST_CASE("a mask gains and loses points, and keeps three") {
    const auto pointsOf = [](const Venue& venue) { return venue.outputs.at(0).masks.polygons.at(0); };
    const PointList triangle{{0, 0}, {0.5, 0}, {0.5, 0.5}};
    const Venue masked = afterWarps({AddMask{triangle}, RemoveMaskPoint{}});
    CHECK(pointsOf(masked) == triangle);
    CHECK_FALSE(wholeCanvasProjection(masked));
    CHECK(pointsOf(afterWarps({AddMaskPoint{.after = 2}, RemoveMaskPoint{.index = 1}}, masked)) ==
          PointList{{0, 0}, {0.5, 0.5}, {0.25, 0.25}});
    CHECK(pointsOf(afterWarps({MoveHandle{.kind = HandleOf::MaskPoint, .movesAll = true, .by = {0.25, 0}}},
                              masked))[2] == Point{0.75, 0.5});
    CHECK(afterWarps({AddMask{{{0, 0}, {1, 1}}}}) == Venue{});
}

TEST_CASE("whatever is dragged, the venue that is saved opens again without a word, and is saved the same") {
    std::mt19937 random(7);
    const auto below = [&random](std::size_t count) { return random() % count; };
    const auto place = [&below] {
        return Point{static_cast<double>(below(1401)) / 1000 - 0.2, static_cast<double>(below(1401)) / 1000 - 0.2};
    };
    Venue venue;
    for (int step = 0; step < 400; ++step) {
        const std::size_t part = below(3);
        const MoveHandle move{.kind = static_cast<HandleOf>(below(4)),
                              .part = part,
                              .index = below(5),
                              .movesAll = below(3) == 0,
                              .to = place(),
                              .snapReach = 0.03 * static_cast<double>(below(2))};
        const std::vector<WarpChange> others{AddSlice{},
                                             RemoveSlice{part},
                                             ResetCorners{part},
                                             ResizeMesh{part, 3, 2},
                                             AddMask{{place(), place(), place()}},
                                             RemoveMask{part},
                                             AddMaskPoint{part, below(4)},
                                             RemoveMaskPoint{part, below(4)}};
        venue = warped(venue, 0, below(3) == 0 ? others[below(others.size())] : move, kWarpSizes);
        if (step % 4 != 0) continue;
        const std::string text = venueText(venue);
        INFO(text);
        Diagnostics diagnostics;
        Reader reader("venue.yaml", diagnostics);
        Venue read;
        readVenue(reader, reader.parse(text).value(), read);
        REQUIRE(allProblems(diagnostics) == "");
        REQUIRE(venueText(read) == text);
    }
}

}  // namespace pvj::test
