#pragma once

#include "panel/panel_frame.hpp"
#include "panel/venue/shape_editor.hpp"

namespace pvj {

/// The tools and the preview on which one output's slices, crops, corners, meshes and masks are shaped.
class OutputShapes {
public:
    void draw(const PanelFrame& frame, Venue& venue, std::size_t output);
    /// Which of `slicesOf` the output is chosen. It holds after `draw`.
    std::size_t slice() const { return slice_; }
    void useTool(MoveHandle::Kind tool);

private:
    void drawTools();
    void drawSliceButtons(const EditedOutput& edited);
    void drawMaskButtons(const EditedOutput& edited);
    void drawToolButtons(const EditedOutput& edited);
    void keepChosenInLists(const VenueOutput& output);
    const char* helpFor(const VenueOutput& output) const;

    MoveHandle::Kind tool_ = MoveHandle::Kind::Corner;
    std::size_t slice_ = 0, mask_ = 0;
    ShapeEditor editor_;
    MaskDraft draft_;
};

}  // namespace pvj
