#include "render/post/flash_steps.hpp"

namespace pvj {

FlashSteps::FlashSteps(ProgramCache& programs, const std::string& fragment, int count, const std::string& gainSampler) {
    for (int step = 0; step < count; ++step) {
        steps_.push_back(&programs.add({.fragment = fragment,
                                        .defines = "#define STEP " + std::to_string(step) + "\n",
                                        .samplers = {{"uState", 1}, {gainSampler, 2}}}));
    }
}

void FlashSteps::run(std::size_t step, const gl::Texture& input, const gl::Texture& state, double seconds) const {
    input.bind(0);
    state.bind(1);
    const CachedProgram& pass = *steps_.at(step);
    pass->use();
    pass->set("uSeconds", {seconds});
    pass.drawFullscreen();
}

}  // namespace pvj
