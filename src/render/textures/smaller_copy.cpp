#include "render/textures/smaller_copy.hpp"

#include "render/textures/frame_converter.hpp"

namespace pvj {

gl::Texture smallerCopy(const gl::Texture& picture, std::size_t maxPixels) {
    Size size = picture.size();
    int level = 0;
    for (; size.area() > std::max<std::size_t>(maxPixels, 1); ++level)
        size = {std::max(size.width / 2, 1), std::max(size.height / 2, 1)};

    GLint framebufferBefore = 0;
    glGetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &framebufferBefore);
    const gl::Framebuffer reader;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, reader.name());
    glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, picture.name(), level);
    gl::Texture copy = FrameConverter::makeTexture(size);
    copy.bind(0);
    glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 0, 0, size.width, size.height);
    glGenerateMipmap(GL_TEXTURE_2D);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, static_cast<GLuint>(framebufferBefore));
    return copy;
}

}  // namespace pvj
