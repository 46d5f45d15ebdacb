#pragma once

#include "media/clips/clip.hpp"

namespace pvj {

/// A frame that owns its pixels: four bytes each, with no gap between rows. `time` is in seconds.
inline std::shared_ptr<VideoFrame> rgbaFrame(std::vector<std::uint8_t> rgba, Size size, double time, bool opaque) {
    const auto pixels = std::make_shared<std::vector<std::uint8_t>>(std::move(rgba));
    const VideoPlane plane{.data = pixels->data(), .size = size, .stride = static_cast<std::size_t>(size.width) * 4};
    return std::make_shared<VideoFrame>(
        VideoFrame{.time = time, .size = size, .planes = {plane}, .opaque = opaque, .storage = pixels});
}

}  // namespace pvj
