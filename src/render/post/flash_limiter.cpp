#include "render/post/flash_limiter.hpp"

#include <array>

namespace pvj {
namespace {
constexpr Size kSignals{60, 1};
}

FlashLimiter::FlashLimiter(ProgramCache& programs)
    : steps_(programs, "flash.frag", 4, "uAreaGain"),
      area_(programs),
      light_({96, 96}, GL_RG16F, GL_CLAMP_TO_EDGE, 5),
      areas_(kSignals, GL_R32F),
      state_(kSignals, GL_RGBA32F),
      nextState_(kSignals, GL_RGBA32F) {
    constexpr std::array kDarkForLong{0.0F, 0.0F, 10.0F, 1.0F};
    state_.bind();
    glClearBufferfv(GL_COLOR, 0, kDarkForLong.data());
}

// The three steps: measure the light of the frame, average it over each area, and move each area's state on.
void FlashLimiter::measure(const gl::Texture& frame, double seconds) {
    area_.allowedGain(frame, seconds).bind(2);
    light_.bind();
    steps_.run(0, frame, state_.texture(), seconds);
    light_.texture().bind(0);
    glGenerateMipmap(GL_TEXTURE_2D);
    areas_.bind();
    steps_.run(1, light_.texture(), state_.texture(), seconds);
    nextState_.bind();
    steps_.run(2, areas_.texture(), state_.texture(), seconds);
    std::swap(state_, nextState_);
    area_.remember(state_.texture(), seconds);
}

// The fourth step draws the frame at the brightness that the state allows.
void FlashLimiter::limit(GLuint framebuffer, double seconds) {
    measure(frame_->texture(), seconds);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, frame_->size().width, frame_->size().height);
    steps_.run(3, frame_->texture(), state_.texture(), seconds);
}

}  // namespace pvj
