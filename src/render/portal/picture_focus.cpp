#include "render/portal/picture_focus.hpp"

#include "gl/driver.hpp"
#include "render/textures/frame_converter.hpp"

namespace pvj {
namespace {

constexpr std::size_t kMostSoftPixels = 600'000;
/// Fine enough for a pull of the focus to look continuous.
constexpr double kLevelSteps = 16;

void setUpSampler(const gl::Sampler& sampler, GLint minFilter) {
    glSamplerParameteri(sampler.name(), GL_TEXTURE_MIN_FILTER, minFilter);
    glSamplerParameteri(sampler.name(), GL_TEXTURE_WRAP_S, static_cast<GLint>(gl::pictureWrapping()));
    glSamplerParameteri(sampler.name(), GL_TEXTURE_WRAP_T, static_cast<GLint>(gl::pictureWrapping()));
}

float steppedLevel(double level) {
    constexpr double kCoarsest = 10;
    return static_cast<float>(std::round(std::clamp(level, 0.0, kCoarsest) * kLevelSteps) / kLevelSteps);
}

}  // namespace

PictureFocus::PictureFocus(ProgramCache& programs) : soften_(programs.add({.fragment = "soften.frag"})) {
    setUpSampler(magnifier_, GL_LINEAR);
}

// A bilinear lookup in a mipmap blurs by about half of its texel, and one in the soft copy by a whole one.
PictureFocus::Choice PictureFocus::choose(const PictureTexture& picture, double blur, double pixel) {
    // What a shader has just drawn is seldom shown much smaller, and its mipmaps would cost a third as much again.
    constexpr double kHardlySmaller = 1.4;
    if (!picture.areMipmapsCurrent && 2 * blur <= pixel && pixel <= kHardlySmaller)
        return {.texture = &picture.texture, .isEnlarged = true};
    picture.updateMipmaps();

    int firstSoftLevel = 1;
    while (sizeOfMipmap(picture.texture.size(), firstSoftLevel).area() > kMostSoftPixels) ++firstSoftLevel;
    const double softLevel = std::log2(std::max(blur, 1e-3)) - firstSoftLevel;
    // A blur of less than a pixel is not seen, and the soft copy would add one.
    if (softLevel >= 0 && blur > pixel) {
        if (!picture.isSoftCopyCurrent) soften(picture, firstSoftLevel);
        return {.texture = &*picture.softCopy, .leastLevel = steppedLevel(softLevel)};
    }
    const float level = 2 * blur > pixel ? steppedLevel(std::log2(2 * blur)) : 0;
    // The picture faces the screen, so it is enlarged everywhere or nowhere.
    return {.texture = &picture.texture, .leastLevel = level, .isEnlarged = level == 0 && pixel <= 1};
}

void PictureFocus::soften(const PictureTexture& picture, int firstLevel) {
    const Size size = sizeOfMipmap(picture.texture.size(), firstLevel);
    if (!picture.softCopy) picture.softCopy = FrameConverter::makeTexture(size);
    picture.isSoftCopyCurrent = true;
    picture.texture.bind(0);
    soften_->use();
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
    for (int level = 0; std::max(size.width, size.height) >> level > 0; ++level) {
        const Size texels = sizeOfMipmap(size, level);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, picture.softCopy->name(), level);
        glViewport(0, 0, texels.width, texels.height);
        soften_->set("uTexel", {1.0 / texels.width, 1.0 / texels.height});
        soften_->set("uLevel", {static_cast<double>(firstLevel + level)});
        soften_.drawFullscreen();
    }
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, 0, 0);
}

void PictureFocus::bind(unsigned unit, const Choice& choice) {
    choice.texture->bind(unit);
    if (choice.leastLevel == 0) return glBindSampler(unit, choice.isEnlarged ? magnifier_.name() : 0);
    const auto [entry, isNew] = blurrers_.try_emplace(choice.leastLevel);
    if (isNew) {
        setUpSampler(entry->second, GL_LINEAR_MIPMAP_LINEAR);
        glSamplerParameterf(entry->second.name(), GL_TEXTURE_MIN_LOD, choice.leastLevel);
    }
    glBindSampler(unit, entry->second.name());
}

void PictureFocus::unbindSamplers() {
    for (GLuint unit = 0; unit < kMaxMixedPictures; ++unit) glBindSampler(unit, 0);
}

}  // namespace pvj
