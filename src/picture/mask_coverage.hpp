#pragma once

#include "picture/distance_field.hpp"
#include "picture/picture.hpp"

namespace pvj {

/// How far each pixel of a premultiplied image belongs to a mask's window, from -0.5 outside to 0.5 inside. The window
/// is the image's opaque part or, if that is all of it but for a border, or a black ground, its bright part. Unset
/// if the image is the same all over.
std::optional<FloatGrid> maskCoverageOf(const Image& image);

}  // namespace pvj
