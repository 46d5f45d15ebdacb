#include "render/scene_renderer.hpp"

namespace pvj {

SceneRenderer::SceneRenderer(ProgramCache& programs, Log& log)
    : portals_(programs),
      trails_(programs),
      bloom_(programs),
      flatten_(programs.add(Canvas::readerSpec("flatten.frag", false))),
      flattenWithBloom_(programs.add(Canvas::readerSpec("flatten.frag", true))),
      trailsGuard_("the trails", log),
      bloomGuard_("bloom and rays", log) {}

Canvas SceneRenderer::draw(const TexturedPlan& frame, const CanvasFormat& format) {
    const gl::RenderTarget& scene = gl::resized(scene_, format.size, format.texelFormat());
    const auto scaled = [&format](int side) {
        return std::max(1, static_cast<int>(std::lround(side * format.renderScale)));
    };
    Canvas canvas{.texture = &scene.texture(), .used = {scaled(format.size.width), scaled(format.size.height)}};
    portals_.draw(frame, scene, canvas.used, format.size.aspect());

    glBindVertexArray(noAttributes_.name());
    if (frame.plan.trailSeconds > 0) {
        trailsGuard_.run([&] { canvas = trails_.add(canvas, frame.plan); });
    } else {
        trails_.clear();
        trailsGuard_.switchOn();
    }
    if (Bloom::isWanted(frame.plan)) {
        bloomGuard_.run([&] { canvas.bloom = &bloom_.lightFor(canvas, frame.plan); });
    } else {
        bloomGuard_.switchOn();
    }
    canvas.grade = frame.plan.grade;
    return canvas;
}

Canvas SceneRenderer::withOverlays(const Canvas& canvas, const TexturedPlan& frame) {
    if (frame.plan.firstOverlay() == frame.plan.portals.size()) return canvas;
    const Size size = canvas.texture->size();
    const gl::RenderTarget& flat = gl::resized(flat_, size, canvas.texture->format());
    const CachedProgram& program = canvas.bloom != nullptr ? flattenWithBloom_ : flatten_;
    flat.bind();
    glBindVertexArray(noAttributes_.name());
    program->use();
    program->set("uPixel", {1.0 / size.width, 1.0 / size.height});
    canvas.bindFor(program.program);
    program.drawFullscreen();
    portals_.drawOverlays(frame, flat.framebuffer(), size, 1);
    return {.texture = &flat.texture(), .used = size};
}

void SceneRenderer::drawOverlays(const TexturedPlan& frame, GLuint framebuffer, Size size) {
    if (frame.plan.firstOverlay() < frame.plan.portals.size())
        portals_.drawOverlays(frame, framebuffer, size, frame.plan.level);
}

void SceneRenderer::drawDirectly(const TexturedPlan& frame, GLuint framebuffer, Size size) {
    trails_.clear();
    trailsGuard_.switchOn();
    bloomGuard_.switchOn();
    portals_.drawFinished(frame, gl::resized(scene_, size, GL_RGB10_A2), framebuffer);
}

}  // namespace pvj
