#pragma once

#include <span>

#include "picture/video_frame.hpp"

namespace pvj {

/// The bytes that any Hap frame of that size unpacks to, at most.
std::size_t hapRoom(Size size);

/// Undoes a Hap frame's outer compression, which leaves the GPU's own. The planes point into `room`, which must have
/// `hapRoom` bytes. Throws Failure for a frame that is damaged.
VideoFrame unpackHap(std::span<const std::uint8_t> packet, Size size, std::span<std::uint8_t> room);

}  // namespace pvj
