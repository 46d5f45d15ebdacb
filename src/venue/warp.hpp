#pragma once

#include <variant>

#include "venue/venue.hpp"

// The edits of an output's shapes. The panel and the remote both make them through `warped`.
namespace pvj {

/// How far a handle may be dragged out of its output, so that it can be reached again.
inline constexpr Range kHandleReach{-0.05, 1.05};

/// Moves one handle of a shape. Places and steps are shares of the output, or for a crop of the canvas.
struct MoveHandle {
    enum class Kind { CropCorner, Corner, MeshPoint, MaskPoint };
    Kind kind = Kind::Corner;
    std::size_t part = 0;  ///< Which of `slicesOf` the output, or which mask.
    std::size_t index = 0;
    bool movesAll = false;      ///< The shape's other handles go along.
    std::optional<Point> to{};  ///< Unset: it starts from where it is.
    Point by{};
    /// Slices, masks and crops snap to the edges, the middle and each other from so far away, as a share of the width.
    double snapReach = 0;
};
/// The mesh keeps its shape as nearly as it can. With no columns it is removed.
struct ResizeMesh {
    std::size_t slice = 0;
    int columns = 0, rows = 0;
};
struct ResetCorners {
    std::size_t slice = 0;
};
/// It comes last. What an output without slices has been given so far becomes the first.
struct AddSlice {};
struct RemoveSlice {
    std::size_t slice = 0;
};
struct AddMask {
    PointList points;
};
struct RemoveMask {
    std::size_t mask = 0;
};
/// Half way to the next point.
struct AddMaskPoint {
    std::size_t mask = 0, after = 0;
};
struct RemoveMaskPoint {
    std::size_t mask = 0, index = 0;
};
using WarpChange = std::variant<MoveHandle, ResizeMesh, ResetCorners, AddSlice, RemoveSlice, AddMask, RemoveMask,
                                AddMaskPoint, RemoveMaskPoint>;

/// For each of the output's slices, or each of its masks: where the handles of that kind lie.
std::vector<PointList> handlesOf(const VenueOutput& output, MoveHandle::Kind kind, OutputSizes sizes);

/// `output` counts in `outputsOf(venue)`. A change that cannot be made changes nothing: a move that would dent the
/// corners or leave the mesh's reach, a handle that is not there, or a count that is past its limit.
Venue warped(Venue venue, std::size_t output, const WarpChange& change, OutputSizes sizes);

}  // namespace pvj
