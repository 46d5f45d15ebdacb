#pragma once

#include "render/look_renderers.hpp"
#include "render/output_pass.hpp"

namespace pvj {

/// One plan on one output. `play`, `render` and the benchmark all draw with it.
class FrameRenderer {
public:
    FrameRenderer(ProgramCache& programs, Log& log)
        : FrameRenderer(programs, std::make_shared<PortalPass>(programs), log) {}
    /// For another picture in the same GL context, such as the cue's preview. The two share their noise table.
    FrameRenderer(ProgramCache& programs, const FrameRenderer& other, Log& log)
        : FrameRenderer(programs, other.portals_, log) {}

    /// Below a `renderScale` of 1, portals are drawn with fewer pixels and stretched.
    void draw(TexturedPlan frame, const Output& output, double renderScale = 1);
    /// For whoever draws the portals in another way.
    void runPictureShaders(TexturedPlan& frame, const Output& output, double renderScale = 1);
    /// For a live show, before each frame: spreads the making of the noise table over many frames.
    void workAhead() { portals_->workAhead(); }
    /// For the benchmark: how many were not hidden or off the screen.
    std::size_t portalsDrawn() const { return portals_->portalsDrawn(); }

private:
    FrameRenderer(ProgramCache& programs, std::shared_ptr<PortalPass> portals, Log& log);

    Canvas drawCanvas(const TexturedPlan& frame, const Output& output, double renderScale);

    std::shared_ptr<PortalPass> portals_;
    LookRenderers looks_;
    OutputPass outputPass_;
    FaultGuard canvasGuard_;
    Size triedCanvas_;
};

}  // namespace pvj
