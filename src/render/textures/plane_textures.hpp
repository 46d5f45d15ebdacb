#pragma once

#include "base/threads/parallel_copier.hpp"
#include "gl/fence.hpp"
#include "picture/video_frame.hpp"

namespace pvj {

/// A video frame's planes on the GPU, as they were decoded. Compressed planes stay compressed.
///
/// The bytes go into a buffer, and the GPU fetches them from there in its own time. The buffer keeps its memory from
/// frame to frame, since fresh memory costs NVIDIA's card time. Only while the GPU has yet to fetch the frame before
/// does the buffer get other memory, so that writing never waits.
class PlaneTextures {
public:
    /// Whether the driver has the frame's formats.
    static bool canHold(const VideoFrame& frame);

    void upload(const VideoFrame& frame, ParallelCopier& copier);
    const gl::Texture& operator[](std::size_t plane) const { return textures_[plane]; }

private:
    void makeTextures(const VideoFrame& frame);
    /// Of the bound buffer. Null if there is no memory for it.
    std::uint8_t* mapBuffer(std::size_t bytes);

    gl::Buffer buffer_;
    std::size_t bufferBytes_ = 0;
    std::optional<gl::Fence> fetched_;  ///< Passed once the GPU has read the buffer. Unset while it holds no frame.
    std::vector<gl::Texture> textures_;
};

}  // namespace pvj
