#include "venue/slice.hpp"

namespace pvj {
namespace {

/// Nothing unless the box's edges lie between pixels. A file's six decimals are well within the tolerance.
std::optional<PixelPlace> exactBoxOf(const std::array<Point, 4>& corners, Size whole) {
    constexpr double kTolerancePixels = 0.02;
    const PixelPlace box = PixelPlace::nearest(boundsOf(corners), whole);
    const std::array<Point, 4> ofBox = box.asSharesOf(whole).corners();
    for (std::size_t at = 0; at < 4; ++at) {
        const double miss =
            std::hypot((corners[at].x - ofBox[at].x) * whole.width, (corners[at].y - ofBox[at].y) * whole.height);
        if (miss > kTolerancePixels) return std::nullopt;
    }
    return box;
}

}  // namespace

Crop PixelPlace::asSharesOf(Size whole) const {
    return {.left = 1.0 * left / whole.width,
            .top = 1.0 * top / whole.height,
            .width = 1.0 * width / whole.width,
            .height = 1.0 * height / whole.height};
}

PixelPlace PixelPlace::nearest(const Crop& shares, Size whole) {
    const auto pixels = [](double count, double least) {
        return static_cast<int>(std::lround(Range{least, kFurthest}.clamp(count)));
    };
    return {.left = pixels(shares.left * whole.width, 0),
            .top = pixels(shares.top * whole.height, 0),
            .width = pixels(shares.width * whole.width, 1),
            .height = pixels(shares.height * whole.height, 1)};
}

Slice inShares(Slice slice, OutputSizes sizes) {
    if (slice.from) slice.crop = slice.from->asSharesOf(sizes.canvas);
    if (slice.to) slice.projection.corners = slice.to->asSharesOf(sizes.window).corners();
    slice.from.reset();
    slice.to.reset();
    return slice;
}

std::optional<Slice> storableInShares(const Slice& slice, OutputSizes sizes) {
    Slice shares = inShares(slice, sizes);
    for (Point& corner : shares.projection.corners) {
        if (!kPointReach.contains(corner.x) || !kPointReach.contains(corner.y)) return std::nullopt;
        corner = storable(corner);
    }
    const bool isOnCanvas = std::max(shares.crop.right(), shares.crop.bottom()) < 1 + Slice::kLeastSide;
    return isOnCanvas && isConvex(shares.projection.corners) ? std::optional(shares) : std::nullopt;
}

Slice inPixels(Slice slice, OutputSizes sizes) {
    if (!slice.from) slice.from = PixelPlace::nearest(slice.crop, sizes.canvas);
    if (!slice.to) slice.to = PixelPlace::nearest(boundsOf(slice.projection.corners), sizes.window);
    slice.crop = {};
    slice.projection.corners = Projection{}.corners;
    return slice;
}

bool fillsWholePixels(const Slice& slice, OutputSizes sizes) {
    return slice.projection.mesh.isEmpty() && exactBoxOf(inShares(slice, sizes).projection.corners, sizes.window);
}

bool isPixelForPixel(const Slice& slice, OutputSizes sizes) {
    const Slice shares = inShares(slice, sizes);
    const std::optional<PixelPlace> from = exactBoxOf(shares.crop.corners(), sizes.canvas);
    const std::optional<PixelPlace> to = exactBoxOf(shares.projection.corners, sizes.window);
    return from && to && slice.projection.mesh.isEmpty() && slice.projection.beforeRotation(to->size()) == from->size();
}

Size drawnSizeOf(const Slice& slice, OutputSizes sizes) {
    const std::array<Point, 4> corners = inShares(slice, sizes).projection.corners;
    const auto pixelsTo = [&](Point corner) {
        const double length =
            std::hypot((corner.x - corners[0].x) * sizes.window.width, (corner.y - corners[0].y) * sizes.window.height);
        return std::max(static_cast<int>(std::lround(length)), 1);
    };
    return {pixelsTo(corners[1]), pixelsTo(corners[3])};
}

}  // namespace pvj
