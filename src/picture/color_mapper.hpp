#pragma once

#include <cstdint>

#include "picture/gamuts.hpp"

namespace pvj {

/// Turns HDR and wide-gamut RGB into sRGB on the processor, for stills, which have to be pixels before they reach the
/// GPU. It follows `shownColor` in video.frag, so that a still looks like a clip; change the two together.
class ColorMapper {
public:
    /// The matrix of `color` is not used. `bits` only places the ends of a limited range.
    explicit ColorMapper(const ColorCoding& color);

    /// `coded` has `channels` numbers from 0 to 65535 for each pixel: grey or RGB, and perhaps alpha. `shown` gets
    /// RGBA.
    void map(const std::uint16_t* coded, int channels, std::size_t pixels, std::uint8_t* shown) const;

private:
    std::vector<float> lightOfCode_;         ///< White is 1.
    std::vector<std::uint8_t> srgbOfLight_;  ///< In even steps from black to white.
    ColorMatrix gamut_;
    bool isHdr_;
};

}  // namespace pvj
