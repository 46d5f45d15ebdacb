#include "render/frame_renderer.hpp"

#include <utility>

namespace pvj {

FrameRenderer::FrameRenderer(ProgramCache& programs, std::shared_ptr<PortalPass> portals, Log& log)
    : portals_(std::move(portals)),
      looks_(programs, *portals_, log),
      outputPass_(programs, log),
      canvasGuard_("the venue's canvas size", log) {}

/// A canvas that the driver refuses gives way to one of the same shape that is no larger than the output.
Canvas FrameRenderer::drawCanvas(const TexturedPlan& frame, const Output& output, double renderScale) {
    CanvasFormat format{
        .size = output.projection.canvasSize(output.size), .renderScale = renderScale, .keepsAlpha = output.keepsAlpha};
    if (std::exchange(triedCanvas_, format.size) != format.size) canvasGuard_.switchOn();
    Canvas canvas;
    const auto draw = [&] {
        canvas = looks_.draw(frame, format);
        if (!output.isPlain()) canvas = looks_.of(frame.plan).withOverlays(canvas, frame, format);
    };
    if (output.projection.canvas && canvasGuard_.run(draw)) return canvas;
    format.size = shrunkTo(format.size, std::max(output.size.width, output.size.height));
    draw();
    return canvas;
}

void FrameRenderer::runPictureShaders(TexturedPlan& frame, const Output& output, double renderScale) {
    const Size canvas = shrunkTo(output.projection.canvasSize(output.size), kMaxBufferSide);
    looks_.beginFrame(frame, {.size = canvas, .renderScale = renderScale});
}

void FrameRenderer::draw(TexturedPlan frame, const Output& output, double renderScale) {
    runPictureShaders(frame, output, renderScale);
    const GLuint framebuffer = outputPass_.begin(output);
    const bool isFullSize = std::lround(output.size.width * renderScale) == output.size.width &&
                            std::lround(output.size.height * renderScale) == output.size.height;
    if (output.isPlain() && isFullSize && SceneRenderer::canDrawDirectly(frame.plan)) {
        looks_.drawDirectly(frame, framebuffer, output.size);
    } else {
        outputPass_.project(drawCanvas(frame, output, renderScale), frame.plan.level, output);
        if (output.isPlain()) looks_.of(frame.plan).drawOverlays(frame, framebuffer, output.size);
    }
    outputPass_.end(output);
}

}  // namespace pvj
