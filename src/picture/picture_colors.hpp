#pragma once

#include <vector>

#include "base/color.hpp"

namespace pvj {

struct Picture;

/// The colours by which a person would describe a picture.
struct PictureColors {
    /// Up to three of different hues, the most striking first. A grey picture has none.
    std::vector<Color> main{};
    bool isFlat = false;  ///< It is made of a few even areas, as a logo is.
};

/// Of a still, or of a clip's first frame. There are none for a mask, or for a frame that only the GPU can read.
PictureColors colorsOf(const Picture& picture);

}  // namespace pvj
