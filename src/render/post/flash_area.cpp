#include "render/post/flash_area.hpp"

#include <array>

namespace pvj {
namespace {

// As in flash_area.frag.
constexpr int kWatchedPixels = 96;
constexpr int kBlocks = 24;
constexpr int kWindows = 17;

}  // namespace

FlashArea::FlashArea(ProgramCache& programs)
    : steps_(programs, "flash_area.frag", 5, "uGain"),
      pixels_({kWatchedPixels, kWatchedPixels}, GL_RG32F),
      blocks_({2 * kBlocks, kBlocks}, GL_RGBA32F),
      windows_({2 * kWindows, kWindows}, GL_RGBA32F),
      gain_({1, 1}, GL_R32F),
      state_({3 * kWatchedPixels, kWatchedPixels}, GL_RGBA32F),
      nextState_(state_.size(), GL_RGBA32F) {
    constexpr std::array kLongAgo{10.0F, 10.0F, 10.0F, 10.0F};
    constexpr std::array kDark{0.0F, 0.0F, 0.0F, 0.0F};
    state_.bind();
    glClearBufferfv(GL_COLOR, 0, kLongAgo.data());
    glEnable(GL_SCISSOR_TEST);
    glScissor(0, 0, kWatchedPixels, kWatchedPixels);
    glClearBufferfv(GL_COLOR, 0, kDark.data());
    glDisable(GL_SCISSOR_TEST);
}

const gl::Texture& FlashArea::allowedGain(const gl::Texture& frame, double seconds) {
    pixels_.bind();
    steps_.run(0, frame, state_.texture(), seconds);
    blocks_.bind();
    steps_.run(1, pixels_.texture(), state_.texture(), seconds);
    windows_.bind();
    steps_.run(2, blocks_.texture(), state_.texture(), seconds);
    gain_.bind();
    steps_.run(3, windows_.texture(), state_.texture(), seconds);
    return gain_.texture();
}

void FlashArea::remember(const gl::Texture& gain, double seconds) {
    gain.bind(2);
    nextState_.bind();
    steps_.run(4, pixels_.texture(), state_.texture(), seconds);
    std::swap(state_, nextState_);
}

}  // namespace pvj
