#pragma once

#include <cstdint>

#include "picture/picture_colors.hpp"

namespace pvj {

/// Five colours from black to near white, in the picture's leading hues and as vivid as those can be. Each `random`
/// gives another of the harmonies that suit the picture. There are none for a grey picture.
std::vector<Color> harmonyOf(const PictureColors& picture, std::uint64_t random);

/// The palette that a performer makes from a picture. A logo gives its very colours between black and white, and a
/// photograph a harmony, which may then be as red as the picture.
std::vector<Color> paletteOf(const PictureColors& picture);

}  // namespace pvj
