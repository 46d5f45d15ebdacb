#include "venue/handle_moves.hpp"

#include "venue/outputs.hpp"

namespace pvj {
namespace {

using HandleKind = MoveHandle::Kind;

/// What a moving handle lines up with: the edges, the middle, and the handles that stay where they are.
PointList guidesFor(const Venue& venue, std::size_t output, const MoveHandle& move, OutputSizes sizes) {
    const std::vector<VenueOutput> outputs = outputsOf(venue);
    const bool isKeystone = move.kind == HandleKind::Corner && outputs[output].slices.empty();
    if (isKeystone || move.kind == HandleKind::MeshPoint) return {};
    PointList guides{{0, 0}, {0.5, 0.5}, {1, 1}};
    for (std::size_t other = 0; other < outputs.size(); ++other) {
        // All outputs share the canvas, and nothing else.
        if (other != output && move.kind != HandleKind::CropCorner) continue;
        const std::vector<PointList> shapes = handlesOf(outputs[other], move.kind, sizes);
        for (std::size_t part = 0; part < shapes.size(); ++part) {
            const bool isMovedShape = other == output && part == move.part;
            // The corners of a box follow each other.
            const bool isBox = move.kind == HandleKind::CropCorner ||
                               (isMovedShape && move.kind == HandleKind::Corner && outputs[output].slices[part].to);
            for (std::size_t index = 0; index < shapes[part].size(); ++index) {
                const bool moves = isMovedShape && (move.movesAll || isBox || index == move.index);
                if (!moves) guides.push_back(shapes[part][index]);
            }
        }
    }
    return guides;
}

/// Along one axis: the step, changed by the least that lines one of the moving points up with a guide.
double snappedStep(double step, double Point::*axis, const PointList& moving, const PointList& guides, double reach) {
    double snapped = step;
    for (const Point& point : moving) {
        for (const Point& guide : guides) {
            const double miss = std::abs(guide.*axis - point.*axis - step);
            if (miss >= reach) continue;
            reach = miss;
            snapped = guide.*axis - point.*axis;
        }
    }
    return snapped;
}

/// How far the handle goes. A dragged one lands on a guide, and otherwise on a pixel if it has guides at all.
/// So a crop stays sharp, and two slices meet without a seam.
Point stepOf(const MoveHandle& move, const PointList& handles, const PointList& guides, Size size) {
    if (!move.to) return move.by;
    const Point start = handles[move.index];
    Point place{kHandleReach.clamp(move.to->x), kHandleReach.clamp(move.to->y)};
    if (!guides.empty())
        place = {std::round(place.x * size.width) / size.width, std::round(place.y * size.height) / size.height};
    const PointList moving = move.movesAll ? handles : PointList{start};
    const auto along = [&](double Point::*axis, double reach) {
        // Dragging an edge must leave the other axis alone.
        if ((*move.to).*axis == start.*axis) return 0.0;
        return snappedStep(place.*axis - start.*axis, axis, moving, guides, reach);
    };
    return {along(&Point::x, move.snapReach), along(&Point::y, move.snapReach * size.aspect())};
}

/// The box stays on the picture, and keeps a side of at least `least`.
Crop withCornerMoved(Crop box, const MoveHandle& move, Point step, Point least) {
    if (move.movesAll) {
        box.left = Range{0, std::max(1 - box.width, box.left)}.clamp(box.left + step.x);
        box.top = Range{0, std::max(1 - box.height, box.top)}.clamp(box.top + step.y);
        return box;
    }
    const auto moveEdge = [](double& low, double& length, bool isLowEdge, double by, double leastLength) {
        const double high = low + length;
        if (isLowEdge) low = std::max(std::min(low + by, high - leastLength), 0.0);
        length = isLowEdge ? high - low : std::max(std::min(high + by, std::max(high, 1.0)) - low, leastLength);
    };
    moveEdge(box.left, box.width, move.index == 0 || move.index == 3, step.x, least.x);
    moveEdge(box.top, box.height, move.index < 2, step.y, least.y);
    return box;
}

PixelPlace withCornerMoved(const PixelPlace& box, const MoveHandle& move, Point step, Size whole) {
    // With a step of whole pixels, the edge that stays is not moved by rounding.
    step = {std::round(step.x * whole.width) / whole.width, std::round(step.y * whole.height) / whole.height};
    const Point pixel{1.0 / whole.width, 1.0 / whole.height};
    return PixelPlace::nearest(withCornerMoved(box.asSharesOf(whole), move, step, pixel), whole);
}

PointList withPointsMoved(PointList points, const MoveHandle& move, Point step) {
    for (std::size_t index = 0; index < points.size(); ++index) {
        if (move.movesAll || index == move.index)
            points[index] = storable({points[index].x + step.x, points[index].y + step.y});
    }
    return points;
}

void moveCrop(Slice& slice, const MoveHandle& move, Point step, Size canvas) {
    constexpr double kLeast = 2 * Crop::kLeastSide;
    if (slice.from) {
        slice.from = withCornerMoved(*slice.from, move, step, canvas);
    } else {
        slice.crop = withCornerMoved(slice.crop, move, step,
                                     {std::min(kLeast, slice.crop.width), std::min(kLeast, slice.crop.height)});
    }
}

void moveCorners(Slice& slice, const MoveHandle& move, Point step, Size window) {
    if (slice.to) {
        slice.to = withCornerMoved(*slice.to, move, step, window);
        return;
    }
    std::array<Point, 4> corners = slice.projection.corners;
    std::ranges::copy(withPointsMoved({corners.begin(), corners.end()}, move, step), corners.begin());
    if (isConvex(corners)) slice.projection.corners = corners;
}

void moveMeshPoint(Slice& slice, std::size_t index, Point place, OutputSizes sizes) {
    const Point inQuad = transformed(inShares(slice, sizes).projection.outputToQuad(), place);
    if (kPointReach.contains(inQuad.x) && kPointReach.contains(inQuad.y)) slice.projection.mesh.points[index] = inQuad;
}

}  // namespace

VenueOutput withHandleMoved(const Venue& venue, std::size_t output, const MoveHandle& move, OutputSizes sizes) {
    VenueOutput moved = outputsOf(venue).at(output);
    const std::vector<PointList> shapes = handlesOf(moved, move.kind, sizes);
    if (move.part >= shapes.size() || move.index >= shapes[move.part].size()) return moved;
    const PointList& handles = shapes[move.part];
    const Size size = move.kind == HandleKind::CropCorner ? sizes.canvas : sizes.window;
    Point step = stepOf(move, handles, guidesFor(venue, output, move, sizes), size);
    step = {kPointReach.clamp(step.x), kPointReach.clamp(step.y)};
    if (move.kind == HandleKind::MaskPoint) {
        moved.masks.polygons[move.part] = withPointsMoved(handles, move, step);
        return moved;
    }
    Slice slice = slicesOf(moved)[move.part];
    if (move.kind == HandleKind::CropCorner) moveCrop(slice, move, step, size);
    if (move.kind == HandleKind::Corner) moveCorners(slice, move, step, size);
    if (move.kind == HandleKind::MeshPoint)
        moveMeshPoint(slice, move.index, withPointsMoved(handles, move, step)[move.index], sizes);
    putSlice(moved, move.part, slice);
    return moved;
}

}  // namespace pvj
