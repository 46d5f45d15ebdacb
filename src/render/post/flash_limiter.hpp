#pragma once

#include <array>

#include "render/post/flash_area.hpp"
#include "render/program_cache.hpp"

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

private:
    void run(std::size_t step, const gl::Texture& input, double seconds) const;

    std::array<const CachedProgram*, 4> steps_{};  ///< By STEP in flash.frag.
    FlashArea area_;
    std::unique_ptr<gl::RenderTarget> frame_;
    gl::RenderTarget light_, areas_, state_, nextState_;
};

}  // namespace pvj
