#pragma once

#include "live/sinks/preview.hpp"
#include "render/frame_renderer.hpp"

namespace pvj {

/// Draws a picture that is not on the wall: the cue, or what a blackout hides. It has the size of a preview, and is
/// drawn only in the frames that the panel will show. Engine thread only.
class UnseenPreview {
public:
    UnseenPreview(ProgramCache& programs, const FrameRenderer& wall, Log& log) : renderer_(programs, wall, log) {}

    void draw(TexturedPlan frame, Size canvas);
    /// The same, as the frame would be if its level were 1.
    void drawAtFullLevel(const TexturedPlan& frame, Size canvas);
    /// Null before the first picture.
    std::shared_ptr<const gl::FencedTexture> newest() const { return copies_.newest(); }

private:
    FrameRenderer renderer_;
    std::unique_ptr<gl::RenderTarget> target_;
    Preview copies_;
};

}  // namespace pvj
