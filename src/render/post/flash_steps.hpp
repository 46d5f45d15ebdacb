#pragma once

#include "render/program_cache.hpp"
#include "venue/projection.hpp"

namespace pvj {

/// How the frame that the flash limiter measures is shown.
struct FlashView {
    double seconds = 0;  ///< Since the last frame.
    Tone tone{};         ///< What is still to be applied to the frame.
    double level = 1;    ///< The master's, which the frame has in it. A tone is set for full level.
};

/// The passes of one of the flash limiter's shaders, which is compiled once for each value of STEP. Each pass reads its
/// input on texture unit 0 and the last frame's state on unit 1.
class FlashSteps {
public:
    /// `gainSampler` is the shader's name for texture unit 2, which the caller fills.
    FlashSteps(ProgramCache& programs, const std::string& fragment, int count, const std::string& gainSampler);

    /// Draws into the framebuffer that is bound.
    void run(std::size_t step, const gl::Texture& input, const gl::Texture& state, const FlashView& view) const;

private:
    std::vector<const CachedProgram*> steps_;
};

}  // namespace pvj
