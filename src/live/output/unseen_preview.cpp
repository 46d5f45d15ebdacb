#include "live/output/unseen_preview.hpp"

namespace pvj {

void UnseenPreview::draw(TexturedPlan frame, Size canvas) {
    const gl::RenderTarget& target = gl::resized(target_, Preview::sizeFor(canvas), GL_RGBA8);
    renderer_.draw(std::move(frame), {.framebuffer = target.framebuffer(), .size = target.size()});
    copies_.copy(target.framebuffer(), target.size());
}

void UnseenPreview::drawAtFullLevel(const TexturedPlan& frame, Size canvas) {
    FramePlan lit = frame.plan;
    lit.level = 1;
    draw({.plan = lit,
          .textures = frame.textures,
          .inputImages = frame.inputImages,
          .pictures = frame.pictures,
          .shaders = frame.shaders,
          .parts = frame.parts},
         canvas);
}

}  // namespace pvj
