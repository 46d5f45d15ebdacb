#pragma once

#include <span>

#include "picture/video_frame.hpp"

namespace pvj {

// Resolume's DXV 2 and 3 in normal quality with alpha. Debian's FFmpeg decodes that one kind with stripes and with its
// alpha applied twice, so it is unpacked here. The other kinds of DXV are left to FFmpeg.

bool isDxvWithAlpha(std::span<const std::uint8_t> packet);

/// The bytes that a frame of that size unpacks to.
std::size_t dxvRoom(Size size);

/// The plane points into `room`, which must have `dxvRoom` bytes. Throws Failure for a frame that is damaged.
VideoFrame unpackDxv(std::span<const std::uint8_t> packet, Size size, std::span<std::uint8_t> room);

}  // namespace pvj
