#include "render/scene_renderer.hpp"

#include "render/shaders/picture_shaders.hpp"

namespace pvj {
namespace {

Size atScale(Size size, double scale) {
    const auto side = [scale](int length) { return std::max(1, static_cast<int>(std::lround(length * scale))); };
    return {side(size.width), side(size.height)};
}

/// Shaders follow the render scale in steps, since every new size means new textures.
Size sizeForShaders(const CanvasFormat& format) {
    constexpr double kSteps = 4;
    return atScale(format.size, std::ceil(format.renderScale * kSteps) / kSteps);
}

}  // namespace

SceneRenderer::SceneRenderer(ProgramCache& programs, PortalPass& portals, Log& log)
    : log_(log),
      shaders_(programs),
      mixer_(log),
      portals_(portals),
      trails_(programs),
      bloom_(programs),
      flatten_(programs, "flatten.frag"),
      effectsGuard_("the master's effects", log),
      trailsGuard_("the trails", log),
      bloomGuard_("bloom and rays", log) {}

void SceneRenderer::runPictureShaders(TexturedPlan& frame, const CanvasFormat& format) {
    shaders_.beginFrame();
    PictureShaders pictures(frame, sizeForShaders(format), shaders_, log_);
    for (std::size_t index = 0; index < frame.textures.size(); ++index)
        pictures.apply(frame.plan.portals[index], frame.textures[index]);
    if (!frame.plan.effects.empty()) return;
    effects_.rest();
    effectsGuard_.switchOn();
}

Canvas SceneRenderer::drawPortals(const TexturedPlan& frame, const CanvasFormat& format) {
    const gl::RenderTarget& scene = gl::resized(scene_, format.size, format.texelFormat());
    const Canvas canvas{.texture = &scene.texture(), .used = atScale(format.size, format.renderScale)};
    portals_.draw(frame, scene, canvas.used, format.size.aspect());
    return canvas;
}

Canvas SceneRenderer::withEffects(Canvas canvas, const TexturedPlan& frame, const CanvasFormat& format) {
    if (frame.plan.effects.empty()) return canvas;
    effectsGuard_.run(
        [&] { canvas = effects_.apply(frame, canvas, sizeForShaders(format), format.keepsAlpha, shaders_); });
    return canvas;
}

Canvas SceneRenderer::mix(const TexturedPlan& frame, std::span<const LookMixer::Part> parts,
                          const CanvasFormat& format) {
    Canvas canvas = withEffects(mixer_.mix(frame, parts, format.keepsAlpha, shaders_), frame, format);
    canvas.palette = palette_.useFor(frame.plan.palette);
    return canvas;
}

Canvas SceneRenderer::draw(const TexturedPlan& frame, const CanvasFormat& format) {
    Canvas canvas = withEffects(drawPortals(frame, format), frame, format);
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
    canvas.mirror = frame.plan.mirror;
    canvas.palette = palette_.useFor(frame.plan.palette);
    return canvas;
}

Canvas SceneRenderer::withOverlays(const Canvas& canvas, const TexturedPlan& frame, const CanvasFormat& format) {
    return frame.plan.hasOverlays() ? flattened(canvas, frame, format.size) : canvas;
}

Canvas SceneRenderer::finished(const Canvas& canvas, const TexturedPlan& frame, const CanvasFormat& format) {
    const Size size = sizeForShaders(format);
    const bool fillsTexture = canvas.used == size && canvas.texture->size() == size;
    const bool isFinished = fillsTexture && canvas.bloom == nullptr && canvas.grade == Grade{} && !canvas.palette &&
                            canvas.mirror == Mirror::None && !frame.plan.hasOverlays();
    return isFinished ? canvas : flattened(canvas, frame, size);
}

Canvas SceneRenderer::flattened(const Canvas& canvas, const TexturedPlan& frame, Size size) {
    const gl::RenderTarget& flat = gl::resized(flat_, size, canvas.texture->format());
    const CachedProgram& program = flatten_.programFor(canvas);
    flat.bind();
    glBindVertexArray(noAttributes_.name());
    program->use();
    program->set("uPixel", {1.0 / size.width, 1.0 / size.height});
    canvas.bindFor(program.program);
    program.drawFullscreen();
    if (frame.plan.hasOverlays()) portals_.drawOverlays(frame, flat.framebuffer(), size, 1);
    return {.texture = &flat.texture(), .used = size};
}

void SceneRenderer::drawOverlays(const TexturedPlan& frame, GLuint framebuffer, Size size) {
    if (frame.plan.hasOverlays()) portals_.drawOverlays(frame, framebuffer, size, frame.plan.level);
}

void SceneRenderer::mixDirectly(const TexturedPlan& frame, std::span<const LookMixer::Part> parts, GLuint framebuffer,
                                Size size) {
    mixer_.finish(frame, parts, framebuffer, shaders_);
    drawOverlays(frame, framebuffer, size);
}

void SceneRenderer::drawDirectly(const TexturedPlan& frame, GLuint framebuffer, Size size) {
    trails_.clear();
    trailsGuard_.switchOn();
    bloomGuard_.switchOn();
    const auto drawWithEffects = [&] {
        effects_.finish(frame, drawPortals(frame, {.size = size}), framebuffer, shaders_);
        drawOverlays(frame, framebuffer, size);
    };
    if (frame.plan.effects.empty() || !effectsGuard_.run(drawWithEffects))
        portals_.drawFinished(frame, gl::resized(scene_, size, GL_RGB10_A2), framebuffer);
}

}  // namespace pvj
