#include "render/outputs/finished_canvas.hpp"

namespace pvj {

void FinishedCanvas::draw(FrameRenderer& renderer, TexturedPlan frame, const Format& format) {
    constexpr int kMipmapLevels = 4;
    GLint longestSide = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &longestSide);
    if (std::exchange(hasMipmaps_, format.hasMipmaps) != format.hasMipmaps) target_.reset();
    gl::resized(target_, shrunkTo(format.size, longestSide), GL_RGBA8, hasMipmaps_ ? kMipmapLevels : 1);
    level_ = frame.plan.level;
    renderer.draw(std::move(frame),
                  {.framebuffer = target_->framebuffer(),
                   .size = target_->size(),
                   .limitsFlashes = format.limitsFlashes,
                   .seconds = format.seconds},
                  format.renderScale);
    if (!hasMipmaps_) return;
    target_->texture().bind(0);
    glGenerateMipmap(GL_TEXTURE_2D);
}

}  // namespace pvj
