#pragma once

#include "base/fault_guard.hpp"
#include "render/portal/portal_pass.hpp"
#include "render/post/trails.hpp"

namespace pvj {

struct CanvasFormat {
    Size size;
    double renderScale = 1;  ///< Below 1, portals are drawn with fewer pixels.
    bool keepsAlpha = false;
};

/// Draws one look: a plan to a canvas, once a frame, however many outputs then show it. It remembers that look's trail.
class SceneRenderer {
public:
    SceneRenderer(ProgramCache& programs, Log& log)
        : portals_(programs), trails_(programs), trailsGuard_("the trails", log) {}

    /// The canvas holds until the next call. Throws Failure if the driver cannot draw at that size.
    Canvas draw(const TexturedPlan& frame, const CanvasFormat& format);

    /// Whether the plan has nothing that needs the whole canvas.
    static bool canDrawDirectly(const FramePlan& plan) { return plan.trailSeconds <= 0 && plan.grade == Grade{}; }
    /// The finished frame straight into a framebuffer. For one plain output, that spares a pass over every pixel.
    void drawDirectly(const TexturedPlan& frame, GLuint framebuffer, Size size);

    /// For a live show, before each frame: spreads the making of the noise table over many frames.
    void workAhead() { portals_.workAhead(); }

private:
    PortalPass portals_;
    Trails trails_;
    FaultGuard trailsGuard_;
    gl::VertexArray noAttributes_;
    std::unique_ptr<gl::RenderTarget> scene_;
};

}  // namespace pvj
