#pragma once

#include "panel/venue/picture_box.hpp"
#include "venue/venue.hpp"

namespace pvj {

/// Every output's crop, on the preview of the canvas. The chosen one can be moved and sized.
class CropEditor {
public:
    /// Returns the chosen output's crop as it is now.
    Crop draw(const PictureBox& box, Size canvas, const std::vector<VenueOutput>& outputs, std::size_t chosen);

private:
    Point grip_;  ///< From the crop's top left to the pointer, when the drag began.
};

}  // namespace pvj
