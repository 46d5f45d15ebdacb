#pragma once

#include "render/output_pass.hpp"
#include "render/scene_renderer.hpp"

namespace pvj {

/// One look on one output. `play`, `render` and the benchmark all draw with it.
class FrameRenderer {
public:
    FrameRenderer(ProgramCache& programs, Log& log)
        : scene_(programs, log), outputPass_(programs, log), canvasGuard_("the venue's canvas size", log) {}

    /// Below a `renderScale` of 1, portals are drawn with fewer pixels and stretched.
    void draw(TexturedPlan frame, const Output& output, double renderScale = 1);
    /// For whoever draws the portals in another way.
    void runPictureShaders(TexturedPlan& frame, const Output& output, double renderScale = 1);
    void workAhead() { scene_.workAhead(); }
    /// For the benchmark: how many were not hidden or off the screen.
    std::size_t portalsDrawn() const { return scene_.portalsDrawn(); }

private:
    Canvas drawCanvas(const TexturedPlan& frame, const Output& output, double renderScale);

    SceneRenderer scene_;
    OutputPass outputPass_;
    FaultGuard canvasGuard_;
    Size triedCanvas_;
};

}  // namespace pvj
