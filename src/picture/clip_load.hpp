#pragma once

#include <cstddef>

namespace pvj {

/// What it takes to play a clip, as its size, rate and codec tell. All is 0 for a still or a camera.
struct ClipLoad {
    /// The work of decoding it at its own speed, as so many pixels a second of 8-bit H.264. 1080p30 is 62 million.
    double pixelRate = 0;
    std::size_t pixels = 0;      ///< Of one frame.
    std::size_t frameBytes = 0;  ///< Of one decoded frame.
    bool isIntraOnly = false;    ///< Every frame can be decoded by itself.
    bool suitsHardware = false;  ///< Graphics cards have decoders for such clips.
};

}  // namespace pvj
