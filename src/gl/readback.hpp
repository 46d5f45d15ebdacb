#pragma once

#include <memory>
#include <vector>

#include "gl/objects.hpp"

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
    struct FenceDeleter {
        void operator()(GLsync fence) const { glDeleteSync(fence); }
    };

    Buffer buffer_;
    Size size_;
    std::size_t bytes_;
    std::unique_ptr<std::remove_pointer_t<GLsync>, FenceDeleter> fence_;
};

}  // namespace pvj::gl
