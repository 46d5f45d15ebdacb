#include "render/post/flash_limiter.hpp"

#include <array>

namespace pvj {
namespace {
constexpr Size kSignals{60, 1};
}

FlashLimiter::FlashLimiter(ProgramCache& programs)
    : area_(programs),
      light_({96, 96}, GL_RG16F, GL_CLAMP_TO_EDGE, 5),
      areas_(kSignals, GL_R32F),
      state_(kSignals, GL_RGBA32F),
      nextState_(kSignals, GL_RGBA32F) {
    for (std::size_t step = 0; step < steps_.size(); ++step) {
        const std::string defines = "#define STEP " + std::to_string(step) + "\n";
        steps_[step] = &programs.add(
            {.fragment = "flash.frag", .defines = defines, .samplers = {{"uState", 1}, {"uAreaGain", 2}}});
    }
    constexpr std::array kDarkForLong{0.0F, 0.0F, 10.0F, 1.0F};
    state_.bind();
    glClearBufferfv(GL_COLOR, 0, kDarkForLong.data());
}

void FlashLimiter::run(std::size_t step, const gl::Texture& input, double seconds) const {
    input.bind(0);
    state_.texture().bind(1);
    const gl::Program& program = steps_[step]->program;
    program.use();
    program.set("uSeconds", {seconds});
    steps_[step]->drawFullscreen();
}

// The four steps: measure the light of the frame, average it over each area, move each area's state on, and draw the
// frame at the brightness that the state allows.
void FlashLimiter::limit(GLuint framebuffer, double seconds) {
    area_.allowedGain(frame_->texture(), seconds).bind(2);
    light_.bind();
    run(0, frame_->texture(), seconds);
    light_.texture().bind(0);
    glGenerateMipmap(GL_TEXTURE_2D);
    areas_.bind();
    run(1, light_.texture(), seconds);
    nextState_.bind();
    run(2, areas_.texture(), seconds);
    std::swap(state_, nextState_);
    area_.remember(state_.texture(), seconds);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, frame_->size().width, frame_->size().height);
    run(3, frame_->texture(), seconds);
}

}  // namespace pvj
