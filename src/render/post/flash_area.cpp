#include "render/post/flash_area.hpp"

namespace pvj {
namespace {

// As in flash_area.frag.
constexpr int kWatchedPixels = 96;
constexpr int kBlocks = 24;
constexpr int kWindows = 17;

}  // namespace

FlashArea::FlashArea(ProgramCache& programs)
    : pixels_({kWatchedPixels, kWatchedPixels}, GL_RG32F),
      blocks_({2 * kBlocks, kBlocks}, GL_RGBA32F),
      windows_({2 * kWindows, kWindows}, GL_RGBA32F),
      gain_({1, 1}, GL_R32F),
      state_({3 * kWatchedPixels, kWatchedPixels}, GL_RGBA32F),
      nextState_(state_.size(), GL_RGBA32F) {
    for (std::size_t step = 0; step < steps_.size(); ++step) {
        steps_[step] = &programs.add({.fragment = "flash_area.frag",
                                      .defines = "#define STEP " + std::to_string(step) + "\n",
                                      .samplers = {{"uState", 1}, {"uGain", 2}}});
    }
    constexpr std::array kLongAgo{10.0F, 10.0F, 10.0F, 10.0F};
    constexpr std::array kDark{0.0F, 0.0F, 0.0F, 0.0F};
    state_.bind();
    glClearBufferfv(GL_COLOR, 0, kLongAgo.data());
    glEnable(GL_SCISSOR_TEST);
    glScissor(0, 0, kWatchedPixels, kWatchedPixels);
    glClearBufferfv(GL_COLOR, 0, kDark.data());
    glDisable(GL_SCISSOR_TEST);
}

void FlashArea::run(std::size_t step, const gl::Texture& input, const gl::RenderTarget& output, double seconds) const {
    output.bind();
    input.bind(0);
    state_.texture().bind(1);
    const gl::Program& program = steps_[step]->program;
    program.use();
    program.set("uSeconds", {seconds});
    steps_[step]->drawFullscreen();
}

const gl::Texture& FlashArea::allowedGain(const gl::Texture& frame, double seconds) {
    run(0, frame, pixels_, seconds);
    run(1, pixels_.texture(), blocks_, seconds);
    run(2, blocks_.texture(), windows_, seconds);
    run(3, windows_.texture(), gain_, seconds);
    return gain_.texture();
}

void FlashArea::remember(const gl::Texture& gain, double seconds) {
    gain.bind(2);
    run(4, pixels_.texture(), nextState_, seconds);
    std::swap(state_, nextState_);
}

}  // namespace pvj
