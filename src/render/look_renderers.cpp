#include "render/look_renderers.hpp"

namespace pvj {

LookRenderers::LookRenderers(ProgramCache& programs, PortalPass& portals, Log& log)
    : programs_(programs), portals_(portals), log_(log) {
    // The first one has the programs compiled, before any frame. All later ones share them.
    of(FramePlan{});
}

SceneRenderer& LookRenderers::of(const FramePlan& plan) {
    Kept& kept = kept_[plan.number];
    if (!kept.renderer) kept.renderer = std::make_unique<SceneRenderer>(programs_, portals_, log_);
    // A trail from before the look was last seen would show what is long gone.
    if (kept.idleFrames > 1) kept.renderer->forgetTrail();
    kept.idleFrames = 0;
    return *kept.renderer;
}

void LookRenderers::beginFrame(TexturedPlan& frame, const CanvasFormat& format) {
    constexpr int kIdleFramesKept = 30;
    for (auto& entry : kept_) ++entry.second.idleFrames;
    std::erase_if(kept_, [](const std::pair<const std::int64_t, Kept>& entry) {
        return entry.second.idleFrames > kIdleFramesKept;
    });
    runPictureShaders(frame, format);
}

void LookRenderers::runPictureShaders(TexturedPlan& frame, const CanvasFormat& format) {
    of(frame.plan).runPictureShaders(frame, format);
    for (TexturedPlan& part : frame.parts) runPictureShaders(part, format);
}

std::vector<LookMixer::Part> LookRenderers::drawParts(const TexturedPlan& frame, const CanvasFormat& format) {
    std::vector<LookMixer::Part> parts;
    for (const TexturedPlan& part : frame.parts) {
        if (part.plan.entrance.progress <= 0) continue;
        const Canvas canvas = draw(part, format);
        parts.push_back({.canvas = of(part.plan).finished(canvas, part, format), .plan = &part.plan});
    }
    return parts;
}

Canvas LookRenderers::draw(const TexturedPlan& frame, const CanvasFormat& format) {
    if (frame.parts.empty()) return of(frame.plan).draw(frame, format);
    return of(frame.plan).mix(frame, drawParts(frame, format), format);
}

void LookRenderers::drawDirectly(const TexturedPlan& frame, GLuint framebuffer, Size size) {
    if (frame.parts.empty()) return of(frame.plan).drawDirectly(frame, framebuffer, size);
    of(frame.plan).mixDirectly(frame, drawParts(frame, {.size = size}), framebuffer, size);
}

}  // namespace pvj
