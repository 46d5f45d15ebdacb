#pragma once

#include <cstdint>
#include <vector>

#include "base/math.hpp"

namespace pvj {

/// 8-bit RGBA, top row first.
struct Image {
    Size size;
    std::vector<std::uint8_t> pixels;
};

void flipRows(Image& image);
/// From premultiplied to straight alpha, as picture files have it.
void unpremultiply(Image& image);

/// Premultiplied, with its whole chain of mipmaps.
struct Picture {
    std::vector<Image> levels;
    double aspect = 1;
    double duration = 0;  ///< Of the clip whose first frame this is, in seconds. Only a timed source has one.
    bool opaque = true;
    bool reduced = false;  ///< The file has more pixels than this.
};

/// Premultiplies straight-alpha pixels and builds the mipmaps, so that the engine's thread only has to copy.
Picture preparePicture(Image straight);

}  // namespace pvj
