#pragma once

#include <array>

#include "picture/video_frame.hpp"

namespace pvj {

/// Column by column: what the first, the second and the third input each add to the three outputs.
using ColorMatrix = std::array<float, 9>;

inline constexpr ColorMatrix kUnchangedColors{1, 0, 0, 0, 1, 0, 0, 0, 1};

/// Acts on linear light, and gives the primaries of sRGB.
inline ColorMatrix toSrgbPrimaries(ColorCoding::Primaries primaries) {
    // clang-format off
    constexpr ColorMatrix kFromBt2020{1.66049F, -0.12455F, -0.01815F,   -0.58764F, 1.13290F, -0.10058F,   -0.07285F, -0.00835F, 1.11873F};
    constexpr ColorMatrix kFromDisplayP3{1.22494F, -0.04206F, -0.01964F,   -0.22494F, 1.04206F, -0.07864F,   0, 0, 1.09827F};
    // clang-format on
    if (primaries == ColorCoding::Primaries::Bt2020) return kFromBt2020;
    return primaries == ColorCoding::Primaries::DisplayP3 ? kFromDisplayP3 : kUnchangedColors;
}

}  // namespace pvj
