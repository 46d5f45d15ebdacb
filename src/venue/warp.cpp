#include "venue/warp.hpp"

#include <numeric>
#include "venue/handle_moves.hpp"
#include "venue/outputs.hpp"

namespace pvj {
namespace {

template <typename Item>
void eraseAt(std::vector<Item>& items, std::size_t index) {
    if (index < items.size()) items.erase(items.begin() + static_cast<std::ptrdiff_t>(index));
}

/// The first cell of a grid over the output whose middle no slice covers. It shows that part of the canvas.
Slice newSliceFor(const VenueOutput& output, OutputSizes sizes) {
    constexpr int kCellsASide = 4;
    constexpr double kSide = 1.0 / kCellsASide;
    const std::vector<PointList> taken =
        output.slices.empty() ? std::vector<PointList>() : handlesOf(output, MoveHandle::Kind::Corner, sizes);
    Crop place{.left = (1 - kSide) / 2, .top = (1 - kSide) / 2, .width = kSide, .height = kSide};
    for (int index = kCellsASide * kCellsASide - 1; index >= 0; --index) {
        const int column = index % kCellsASide, row = index / kCellsASide;
        const Crop cell{.left = column * kSide, .top = row * kSide, .width = kSide, .height = kSide};
        const auto coversIt = [&cell](const PointList& corners) {
            return isInside(corners, cell.onCanvas({0.5, 0.5}));
        };
        if (std::ranges::none_of(taken, coversIt)) place = cell;
    }
    return {.name = freeNumberAmong(output.slices),
            .from = PixelPlace::nearest(place, sizes.canvas),
            .to = PixelPlace::nearest(place, sizes.window)};
}

/// Each call makes one kind of change to the output.
struct OutputEditor {
    VenueOutput& output;
    const Venue& venue;
    std::size_t index;
    OutputSizes sizes;

    void operator()(const MoveHandle& move) const { output = withHandleMoved(venue, index, move, sizes); }

    void operator()(const ResizeMesh& size) const {
        const auto isAllowed = [](int points) { return points >= 2 && points <= Mesh::kMostPointsASide; };
        changeSlice(size.slice, [&](Slice& slice) {
            Mesh& mesh = slice.projection.mesh;
            if (size.columns == 0) mesh = {};
            if (isAllowed(size.columns) && isAllowed(size.rows)) mesh = mesh.resampled(size.columns, size.rows);
        });
    }

    void operator()(const ResetCorners& reset) const {
        changeSlice(reset.slice, [](Slice& slice) {
            slice.projection.corners = Projection{}.corners;
            slice.to.reset();
        });
    }

    void operator()(const AddSlice& /*add*/) const {
        if (output.slices.size() == kMaxSlices) return;
        const Projection onlyTone{.gamma = output.projection.gamma, .blackLevel = output.projection.blackLevel};
        if (!output.slices.empty() || (output.crop == Crop{} && output.projection == onlyTone))
            return output.slices.push_back(newSliceFor(output, sizes));
        Slice first{.name = freeNumberAmong(output.slices), .crop = output.crop, .projection = output.projection};
        first.projection.fit = Fit::Stretch;
        first.projection.gamma = Tone{}.gamma;
        first.projection.blackLevel = Tone{}.blackLevel;
        output.slices = {first};
        output.crop = {};
        output.projection = onlyTone;
    }

    void operator()(const RemoveSlice& remove) const { eraseAt(output.slices, remove.slice); }

    void operator()(AddMask add) const {
        std::vector<PointList>& polygons = output.masks.polygons;
        const std::size_t count = add.points.size();
        if (polygons.size() == Masks::kMost || count < Masks::kFewestPoints || count > Masks::kMostPoints) return;
        for (Point& point : add.points) point = storable(point);
        polygons.push_back(std::move(add.points));
    }

    void operator()(const RemoveMask& remove) const { eraseAt(output.masks.polygons, remove.mask); }

    void operator()(const AddMaskPoint& add) const {
        if (add.mask >= output.masks.polygons.size()) return;
        PointList& points = output.masks.polygons[add.mask];
        if (add.after >= points.size() || points.size() == Masks::kMostPoints) return;
        const Point from = points[add.after], to = points[(add.after + 1) % points.size()];
        points.insert(points.begin() + static_cast<std::ptrdiff_t>(add.after) + 1,
                      storable({std::midpoint(from.x, to.x), std::midpoint(from.y, to.y)}));
    }

    void operator()(const RemoveMaskPoint& remove) const {
        if (remove.mask >= output.masks.polygons.size()) return;
        PointList& points = output.masks.polygons[remove.mask];
        if (points.size() > Masks::kFewestPoints) eraseAt(points, remove.index);
    }

    template <typename Change>
    void changeSlice(std::size_t at, const Change& change) const {
        std::vector<Slice> slices = slicesOf(output);
        if (at >= slices.size()) return;
        change(slices[at]);
        putSlice(output, at, slices[at]);
    }
};

}  // namespace

std::vector<PointList> handlesOf(const VenueOutput& output, MoveHandle::Kind kind, OutputSizes sizes) {
    if (kind == MoveHandle::Kind::MaskPoint) return output.masks.polygons;
    std::vector<PointList> shapes;
    for (const Slice& written : slicesOf(output)) {
        const Slice slice = inShares(written, sizes);
        if (kind == MoveHandle::Kind::MeshPoint) {
            const Matrix3 toOutput = slice.projection.quadToOutput();
            for (Point& point : shapes.emplace_back(slice.projection.mesh.points)) point = transformed(toOutput, point);
        } else {
            const auto corners = kind == MoveHandle::Kind::Corner ? slice.projection.corners : slice.crop.corners();
            shapes.emplace_back(corners.begin(), corners.end());
        }
    }
    return shapes;
}

Venue warped(Venue venue, std::size_t output, const WarpChange& change, OutputSizes sizes) {
    const VenueOutput before = outputsOf(venue).at(output);
    VenueOutput after = before;
    std::visit(OutputEditor{.output = after, .venue = venue, .index = output, .sizes = sizes}, change);
    // An automatic canvas follows the crop and the window. It would change shape under the pointer, and move what a
    // slice takes from it in pixels.
    const Size canvas = shrunkTo(sizes.canvas, kMaxCanvasSide);
    const bool fitsFile = std::min(canvas.width, canvas.height) >= kLeastCanvasSide;
    if (fitsFile && (after.crop != before.crop || after.slices.size() > before.slices.size()))
        venue.projection.canvas = canvas;
    putOutput(venue, output, std::move(after));
    return venue;
}

}  // namespace pvj
