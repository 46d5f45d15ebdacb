#pragma once

#include "panel/venue/picture_box.hpp"
#include "venue/warp.hpp"

namespace pvj {

/// The output that is being edited, for one frame.
struct EditedOutput {
    Venue& venue;
    std::size_t index = 0;
    OutputSizes sizes;
    bool showsTestCard = false;  ///< It names the slices itself.

    VenueOutput output() const;
    void apply(const WarpChange& change) const { venue = warped(venue, index, change, sizes); }
};

/// An output's crops, corners, meshes or masks, to drag and to nudge on a preview. One shape is chosen, and has
/// handles.
class ShapeEditor {
public:
    /// `chosen` is the slice or the mask, and changes when another is clicked.
    void draw(const PictureBox& box, const EditedOutput& edited, MoveHandle::Kind kind, std::size_t& chosen);
    /// The handle that the arrow keys move. Without one they move the whole shape.
    std::optional<std::size_t> ringed() const { return ringed_; }
    void ring(std::optional<std::size_t> handle) { ringed_ = handle; }

private:
    /// Each returns the move that the pointer makes in this frame. `move` names the shape.
    std::optional<MoveHandle> dragHandles(const PictureBox& box, const PointList& handles, MoveHandle move);
    std::optional<MoveHandle> dragShape(const PictureBox& box, const std::vector<PointList>& shapes, MoveHandle move,
                                        std::size_t& chosen);

    std::optional<std::size_t> ringed_ = 0;
    std::optional<Point> grip_;  ///< From the shape's first handle to the pointer, while a shape is held.
};

/// A mask that is being drawn, a click for each point.
class MaskDraft {
public:
    void begin() { points_.emplace(); }
    void cancel() { points_.reset(); }
    bool isDrawing() const { return points_.has_value(); }
    /// Returns the mask once, when it has been closed.
    std::optional<PointList> draw(const PictureBox& box);

private:
    std::optional<PointList> points_;
};

}  // namespace pvj
