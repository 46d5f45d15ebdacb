#include "live/output/cue_preview.hpp"

namespace pvj {

void CuePreview::draw(TexturedPlan cue, Size canvas) {
    const gl::RenderTarget& target = gl::resized(target_, Preview::sizeFor(canvas), GL_RGBA8);
    renderer_.draw(std::move(cue), {.framebuffer = target.framebuffer(), .size = target.size()});
    copies_.copy(target.framebuffer(), target.size());
}

}  // namespace pvj
