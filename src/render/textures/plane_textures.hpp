#pragma once

#include "gl/objects.hpp"
#include "picture/video_frame.hpp"

namespace pvj {

/// A video frame's planes on the GPU, as they were decoded. Compressed planes stay compressed.
///
/// The bytes go into a buffer, and the GPU fetches them from there in its own time. The buffer gets fresh memory for
/// each frame, so that writing never waits for the GPU to finish with the frame before.
class PlaneTextures {
public:
    /// Whether the driver has the frame's formats.
    static bool canHold(const VideoFrame& frame);

    void upload(const VideoFrame& frame);
    const gl::Texture& operator[](std::size_t plane) const { return textures_[plane]; }

private:
    void makeTextures(const VideoFrame& frame);

    gl::Buffer buffer_;
    std::vector<gl::Texture> textures_;
};

}  // namespace pvj
