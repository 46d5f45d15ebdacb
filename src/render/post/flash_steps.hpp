#pragma once

#include "render/program_cache.hpp"

namespace pvj {

/// The passes of one of the flash limiter's shaders, which is compiled once for each value of STEP. Each pass reads its
/// input on texture unit 0 and the last frame's state on unit 1.
class FlashSteps {
public:
    /// `gainSampler` is the shader's name for texture unit 2, which the caller fills.
    FlashSteps(ProgramCache& programs, const std::string& fragment, int count, const std::string& gainSampler);

    /// Draws into the framebuffer that is bound. `seconds` since the last frame.
    void run(std::size_t step, const gl::Texture& input, const gl::Texture& state, double seconds) const;

private:
    std::vector<const CachedProgram*> steps_;
};

}  // namespace pvj
