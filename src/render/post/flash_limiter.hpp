#pragma once

#include "render/post/flash_area.hpp"
#include "render/post/flash_steps.hpp"

namespace pvj {

/// Holds the finished pixels to three large flashes a second. It all runs on the GPU, so it acts in the same frame and
/// waits for nothing; flash.frag has the rule.
class FlashLimiter {
public:
    explicit FlashLimiter(ProgramCache& programs);

    /// Where to draw the frame.
    GLuint input(Size size) { return gl::resized(frame_, size, GL_RGBA8).framebuffer(); }
    /// `seconds` since the last frame. Needs any vertex array bound.
    void limit(GLuint framebuffer, double seconds);

    /// In place of those two, for a caller that dims the frame itself. Needs any vertex array bound.
    void measure(const gl::Texture& frame, double seconds);
    /// The alpha of its first texel is what the light of the frame that was last measured must be multiplied by.
    const gl::Texture& gain() const { return state_.texture(); }

private:
    FlashSteps steps_;
    FlashArea area_;
    std::unique_ptr<gl::RenderTarget> frame_;
    gl::RenderTarget light_, areas_, state_, nextState_;
};

}  // namespace pvj
