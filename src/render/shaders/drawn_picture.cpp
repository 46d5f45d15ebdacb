#include "render/shaders/drawn_picture.hpp"

#include "render/textures/frame_converter.hpp"

namespace pvj {

DrawnPicture::DrawnPicture(Size size)
    : picture_{.texture = FrameConverter::makeTexture(size), .aspect = size.aspect(), .isBottomUp = true} {
    gl::attach(framebuffer_, picture_.texture);
}

GLuint DrawnPicture::beginDrawing() {
    picture_.noteChange();
    picture_.areMipmapsCurrent = false;
    return framebuffer_.name();
}

}  // namespace pvj
