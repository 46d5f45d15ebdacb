#pragma once

#include "panel/venue/picture_box.hpp"
#include "venue/projection.hpp"

namespace pvj {

/// The handles of an output's corners and of its mesh, on that output's preview. `output` is its window's size.
class WarpEditor {
public:
    void drawCorners(const PictureBox& box, Size output, Projection& projection);
    void drawMesh(const PictureBox& box, Size output, Projection& projection);

private:
    // The ones that the arrow keys move.
    std::size_t corner_ = 0;
    std::size_t meshPoint_ = 0;
};

}  // namespace pvj
