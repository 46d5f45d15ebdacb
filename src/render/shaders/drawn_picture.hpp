#pragma once

#include "render/textures/picture_texture.hpp"

namespace pvj {

/// A picture that shaders draw into. Its bottom row is first, and its mipmaps are made only if a portal needs them.
class DrawnPicture {
public:
    /// Throws Failure if the driver refuses the size.
    explicit DrawnPicture(Size size);

    /// Notes that it is about to change, and returns what to draw into.
    GLuint beginDrawing();
    PictureTexture& picture() { return picture_; }
    const gl::Texture& texture() const { return picture_.texture; }

private:
    PictureTexture picture_;
    gl::Framebuffer framebuffer_;
};

}  // namespace pvj
