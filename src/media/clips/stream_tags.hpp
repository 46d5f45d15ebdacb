#pragma once

#include "media/clips/clip.hpp"
#include "media/demuxer.hpp"

namespace pvj {

// What a clip's container and codec say about showing it. A tag that cannot be honoured adds to `flaws`.

/// `matrix` is a display matrix, or null.
Orientation orientationOf(const std::int32_t* matrix, std::vector<std::string>& flaws);

/// Only the transfer curve and the primaries, which are all that RGB needs.
ColorCoding curveAndGamutOf(const AVFrame& frame, std::vector<std::string>& flaws);
ColorCoding colorCodingOf(const AVFrame& frame, const av::Demuxer& demuxer, std::vector<std::string>& flaws);

/// Of a stored frame of that size: cropped, upright, and with non-square pixels allowed for.
double aspectOf(const av::Demuxer& demuxer, Size size, Orientation orientation);

}  // namespace pvj
