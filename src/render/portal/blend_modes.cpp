#include "render/portal/blend_modes.hpp"

namespace pvj {

const BlendMode& modeOf(Blend blend) {
    static constexpr BlendMode kNormal{.destinationFactor = GL_ONE_MINUS_SRC_ALPHA, .coverWeight = 1};
    static constexpr BlendMode kAdd{};
    static constexpr BlendMode kScreen{.destinationFactor = GL_ONE_MINUS_SRC_COLOR, .productWeight = -1};
    static constexpr BlendMode kMultiply{.sourceFactor = GL_DST_COLOR,
                                         .destinationFactor = GL_ONE_MINUS_SRC_ALPHA,
                                         .frontWeight = 0,
                                         .coverWeight = 1,
                                         .productWeight = 1};
    switch (blend) {
        case Blend::Normal: break;
        case Blend::Add: return kAdd;
        case Blend::Screen: return kScreen;
        case Blend::Multiply: return kMultiply;
    }
    return kNormal;
}

void useBlend(Blend blend) {
    const BlendMode& mode = modeOf(blend);
    glBlendFuncSeparate(mode.sourceFactor, mode.destinationFactor, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

void useBlendOverDimmed(Blend blend, double level) {
    const BlendMode& mode = modeOf(blend);
    const auto gain = static_cast<float>(level);
    glBlendColor(gain, gain, gain, 1);
    // A product with the target has the level in it already.
    const GLenum sourceFactor = mode.sourceFactor == GL_ONE ? GL_CONSTANT_COLOR : mode.sourceFactor;
    glBlendFuncSeparate(sourceFactor, mode.destinationFactor, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

}  // namespace pvj
