#include "gl/draw_setup.hpp"

#include <bit>
#include <vector>

#include "gl/stopwatch.hpp"

namespace pvj::gl {
namespace {

constexpr int kSide = 4;

GLint integer(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

/// Of the texture that is bound.
GLint levelFact(GLenum name) {
    GLint value = 0;
    glGetTexLevelParameteriv(GL_TEXTURE_2D, 0, name, &value);
    return value;
}

GLint formatOfTarget() {
    if (integer(GL_DRAW_FRAMEBUFFER_BINDING) == 0) return 0;
    GLint texture = 0;
    glGetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0,
                                          GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME, &texture);
    const GLint bound = integer(GL_TEXTURE_BINDING_2D);
    glBindTexture(GL_TEXTURE_2D, static_cast<GLuint>(texture));
    const GLint format = levelFact(GL_TEXTURE_INTERNAL_FORMAT);
    glBindTexture(GL_TEXTURE_2D, static_cast<GLuint>(bound));
    return format;
}

}  // namespace

WindowStandIn::WindowStandIn(Size size) : target_(size, GL_RGBA8) {
    target_.texture().bind(0);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, size.width, size.height, 0, GL_BGRA, GL_UNSIGNED_BYTE, nullptr);
    glBindTexture(GL_TEXTURE_2D, depth_.name());
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH24_STENCIL8, size.width, size.height, 0, GL_DEPTH_STENCIL,
                 GL_UNSIGNED_INT_24_8, nullptr);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_TEXTURE_2D, depth_.name(), 0);
}

DrawSetup::Unit DrawSetup::describeUnit(unsigned index) {
    glActiveTexture(GL_TEXTURE0 + index);
    if (integer(GL_TEXTURE_BINDING_2D) == 0) return {};
    GLint lastLevel = 0;
    glGetTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, &lastLevel);
    Unit unit{.format = levelFact(GL_TEXTURE_INTERNAL_FORMAT),
              .hasMipmaps = lastLevel > 0,
              .widthIsPowerOfTwo = std::has_single_bit(static_cast<unsigned>(levelFact(GL_TEXTURE_WIDTH))),
              .heightIsPowerOfTwo = std::has_single_bit(static_cast<unsigned>(levelFact(GL_TEXTURE_HEIGHT)))};
    if (const auto sampler = static_cast<GLuint>(integer(GL_SAMPLER_BINDING)); sampler != 0) {
        glGetSamplerParameteriv(sampler, GL_TEXTURE_MIN_FILTER, &unit.minFilter);
        glGetSamplerParameteriv(sampler, GL_TEXTURE_WRAP_S, &unit.wrapping);
    } else {
        glGetTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, &unit.minFilter);
        glGetTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, &unit.wrapping);
    }
    return unit;
}

DrawSetup DrawSetup::current() {
    DrawSetup setup;
    const GLint activeUnit = integer(GL_ACTIVE_TEXTURE);
    for (unsigned index = 0; index < setup.units_.size(); ++index) setup.units_[index] = describeUnit(index);
    glActiveTexture(static_cast<GLenum>(activeUnit));
    setup.targetFormat_ = formatOfTarget();
    if (glIsEnabled(GL_BLEND) == GL_TRUE) {
        setup.blending_ = Blending{.sourceColor = integer(GL_BLEND_SRC_RGB),
                                   .targetColor = integer(GL_BLEND_DST_RGB),
                                   .sourceAlpha = integer(GL_BLEND_SRC_ALPHA),
                                   .targetAlpha = integer(GL_BLEND_DST_ALPHA)};
    }
    return setup;
}

Texture DrawSetup::makeStandIn(const Unit& unit) {
    const Size size{unit.widthIsPowerOfTwo ? 4 : 6, unit.heightIsPowerOfTwo ? 4 : 6};
    Texture texture(size, static_cast<GLenum>(unit.format), static_cast<GLenum>(unit.wrapping),
                    unit.hasMipmaps ? 3 : 1);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, unit.minFilter);
    return texture;
}

void DrawSetup::rehearse() const {
    std::optional<WindowStandIn> window;
    std::optional<RenderTarget> target;
    if (targetFormat_ == 0) {
        window.emplace(Size{kSide, kSide});
    } else {
        target.emplace(Size{kSide, kSide}, static_cast<GLenum>(targetFormat_));
    }

    // Making a texture binds it to unit 0, so that unit is filled last.
    std::vector<Texture> standIns;
    for (auto index = static_cast<unsigned>(units_.size()); index-- > 0;) {
        if (units_[index].format != 0) standIns.emplace_back(makeStandIn(units_[index])).bind(index);
    }
    if (blending_) {
        glEnable(GL_BLEND);
        glBlendFuncSeparate(static_cast<GLenum>(blending_->sourceColor), static_cast<GLenum>(blending_->targetColor),
                            static_cast<GLenum>(blending_->sourceAlpha), static_cast<GLenum>(blending_->targetAlpha));
    }
    const VertexArray noAttributes;
    glBindVertexArray(noAttributes.name());
    Stopwatch stopwatch;
    stopwatch.start();
    glDrawArrays(GL_TRIANGLES, 0, 3);
    stopwatch.stop();
    glDisable(GL_BLEND);
    stopwatch.waitForSeconds();
}

}  // namespace pvj::gl
