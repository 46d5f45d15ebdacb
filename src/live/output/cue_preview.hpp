#pragma once

#include "live/sinks/preview.hpp"
#include "render/frame_renderer.hpp"

namespace pvj {

/// Draws the cue for the panel, at the size of a preview, and only in the frames that the panel will show. Engine
/// thread only.
class CuePreview {
public:
    CuePreview(ProgramCache& programs, const FrameRenderer& wall, Log& log) : renderer_(programs, wall, log) {}

    void draw(TexturedPlan cue, Size canvas);
    /// Null before the first picture.
    std::shared_ptr<const gl::FencedTexture> newest() const { return copies_.newest(); }

private:
    FrameRenderer renderer_;
    std::unique_ptr<gl::RenderTarget> target_;
    Preview copies_;
};

}  // namespace pvj
