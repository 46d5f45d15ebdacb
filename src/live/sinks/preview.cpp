#include "live/sinks/preview.hpp"

namespace pvj {

void Preview::copy(GLuint framebuffer, Size size) {
    const Size small = sizeFor(size);
    newest_.reset();
    const auto isFree = [](const std::shared_ptr<gl::FencedTexture>& texture) { return texture.use_count() == 1; };
    std::erase_if(textures_, [&](const auto& texture) { return isFree(texture) && texture->texture.size() != small; });
    auto free = std::ranges::find_if(textures_, isFree);
    if (free == textures_.end()) {
        gl::FencedTexture made{.texture = gl::Texture(small, GL_RGB8, GL_CLAMP_TO_EDGE, levels_)};
        free = textures_.insert(free, std::make_shared<gl::FencedTexture>(std::move(made)));
    }
    newest_ = *free;

    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer_.name());
    glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, newest_->texture.name(), 0);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    // Upside down, so that its top row comes first as in any other picture.
    glBlitFramebuffer(0, 0, size.width, size.height, 0, small.height, small.width, 0, GL_COLOR_BUFFER_BIT, GL_LINEAR);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    if (levels_ > 1) {
        newest_->texture.bind(0);
        glGenerateMipmap(GL_TEXTURE_2D);
    }
    newest_->serial = ++copies_;
    newest_->drawn = gl::Fence();
    glFlush();  // The panel's context cannot wait for a fence that this one has not sent.
}

}  // namespace pvj
