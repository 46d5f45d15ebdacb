#pragma once

#include "gl/objects.hpp"

namespace pvj {

/// Something besides the window that takes finished frames. It is called on the engine's thread, and never waits.
class FrameSink {
public:
    virtual ~FrameSink() = default;
    /// Once a frame, after the output has been drawn into `framebuffer`.
    virtual void take(GLuint framebuffer, Size size) = 0;
};

}  // namespace pvj
