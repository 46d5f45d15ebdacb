#pragma once

#include <optional>
#include <vector>

#include "gl/fence.hpp"

namespace pvj::gl {

/// Pixels on their way from the GPU. Nothing waits as long as `take` comes after `ready` has said yes.
class Readback {
public:
    struct Layout {
        GLenum format = GL_RGBA, type = GL_UNSIGNED_BYTE;
        std::size_t bytesPerPixel = 4;
    };

    /// From the bound framebuffer, bottom row first.
    Readback(int x, int y, Size size, Layout layout);

    bool ready() const;
    std::vector<std::uint8_t> take() const;
    Size size() const { return size_; }

private:
    Buffer buffer_;
    Size size_;
    std::size_t bytes_;
    std::optional<Fence> fence_;
};

}  // namespace pvj::gl
