#pragma once

#include "render/scene_renderer.hpp"

namespace pvj {

/// Draws a plan that may be a mix of several looks. It keeps a SceneRenderer for each look, for as long as plans have
/// that look and a moment more, since a fader may come back.
class LookRenderers {
public:
    LookRenderers(ProgramCache& programs, PortalPass& portals, Log& log);

    /// First of all in each frame. It runs the shaders of every part's pictures.
    void beginFrame(TexturedPlan& frame, const CanvasFormat& format);
    /// All but the plan's own overlays. The canvas holds until the next frame.
    Canvas draw(const TexturedPlan& frame, const CanvasFormat& format);
    /// The finished frame, for a plan that `SceneRenderer::canDrawDirectly`.
    void drawDirectly(const TexturedPlan& frame, GLuint framebuffer, Size size);
    SceneRenderer& of(const FramePlan& plan);

private:
    struct Kept {
        std::unique_ptr<SceneRenderer> renderer;
        int idleFrames = 0;
    };

    std::vector<LookMixer::Part> drawParts(const TexturedPlan& frame, const CanvasFormat& format);
    void runPictureShaders(TexturedPlan& frame, const CanvasFormat& format);

    ProgramCache& programs_;
    PortalPass& portals_;
    Log& log_;
    std::map<std::int64_t, Kept> kept_;  ///< By the look's number.
};

}  // namespace pvj
