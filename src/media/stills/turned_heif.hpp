#pragma once

#include <string>

#include "media/stills/vips.hpp"

namespace pvj {

/// An AVIF or HEIC may list its quarter turn before its size. libheif then announces the size from before the turn,
/// and libvips refuses the picture when it comes out otherwise. For such a file this gives the pixels, straight from
/// libheif. For any other it gives null, having read only the header. Throws Failure.
vips::ImagePointer decodeIfTurnedEarly(const std::string& path);

}  // namespace pvj
