#include "render/scene_renderer.hpp"

namespace pvj {

Canvas SceneRenderer::draw(const TexturedPlan& frame, const CanvasFormat& format) {
    // Portals mix with more than 8 bits, or dark fog would band before the dither could help.
    const gl::RenderTarget& scene = gl::resized(scene_, format.size, format.keepsAlpha ? GL_RGBA16 : GL_RGB10_A2);
    const auto scaled = [&format](int side) {
        return std::max(1, static_cast<int>(std::lround(side * format.renderScale)));
    };
    Canvas canvas{.texture = &scene.texture(), .used = {scaled(format.size.width), scaled(format.size.height)}};
    portals_.draw(frame, scene, canvas.used, format.size.aspect());

    if (frame.plan.trailSeconds > 0) {
        glBindVertexArray(noAttributes_.name());
        trailsGuard_.run([&] { canvas = trails_.add(canvas, frame.plan); });
    } else {
        trails_.clear();
        trailsGuard_.switchOn();
    }
    return canvas;
}

void SceneRenderer::drawDirectly(const TexturedPlan& frame, GLuint framebuffer, Size size) {
    trails_.clear();
    trailsGuard_.switchOn();
    portals_.drawFinished(frame, gl::resized(scene_, size, GL_RGB10_A2), framebuffer);
}

}  // namespace pvj
