#pragma once

#include "render/post/flash_steps.hpp"

namespace pvj {

/// The part of the flash limiter that counts how much of the frame flashes; flash_area.frag has the rule. Each frame
/// calls `allowedGain` and then `remember`. Both need any vertex array bound.
class FlashArea {
public:
    explicit FlashArea(ProgramCache& programs);

    /// One texel: how far the frame must be dimmed.
    const gl::Texture& allowedGain(const gl::Texture& frame, double seconds);
    /// The alpha of the first texel of `gain` is what the frame was really dimmed by.
    void remember(const gl::Texture& gain, double seconds);

private:
    FlashSteps steps_;
    gl::RenderTarget pixels_, blocks_, windows_, gain_, state_, nextState_;
};

}  // namespace pvj
