#pragma once

#include "live/sinks/preview.hpp"
#include "render/frame_renderer.hpp"

namespace pvj {

/// Draws single small pictures for the panel's pads. Engine thread only.
class ThumbnailRenderer {
public:
    ThumbnailRenderer(ProgramCache& programs, const FrameRenderer& wall, Log& log) : renderer_(programs, wall, log) {}

    /// For a plan's `number`. With one of its own, a thumbnail gets no trail from the one before it.
    std::int64_t freshNumber() { return ++count_; }
    /// The picture has the canvas's shape. Nothing draws into it again while it is held.
    std::shared_ptr<const gl::FencedTexture> draw(TexturedPlan frame, Size canvas) {
        constexpr int kLongerSide = 256;
        const gl::RenderTarget& target = gl::resized(target_, shrunkTo(canvas, kLongerSide), GL_RGBA8);
        renderer_.draw(std::move(frame), {.framebuffer = target.framebuffer(), .size = target.size()});
        copies_.copy(target.framebuffer(), target.size());
        return copies_.newest();
    }

private:
    FrameRenderer renderer_;
    std::unique_ptr<gl::RenderTarget> target_;
    Preview copies_{2};  ///< A pad on a laptop is under half as wide, and thin letters would break up.
    std::int64_t count_ = 0;
};

}  // namespace pvj
