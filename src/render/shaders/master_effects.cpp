#include "render/shaders/master_effects.hpp"

namespace pvj {

const gl::RenderTarget& MasterEffects::targetAfter(const Chain& chain, const gl::Texture* input) {
    const bool isFirstTaken = links_[0] && &links_[0]->texture() == input;
    return gl::resized(links_[isFirstTaken ? 1 : 0], chain.size, chain.format);
}

void MasterEffects::runLink(const Chain& chain, const ShaderRun& effect, const gl::Texture& input,
                            ShaderFinish finish) {
    finish.dry = &input;
    finish.mix = effect.mix;
    if (!chain.keepsAlpha) finish.ending = ShaderFinish::Ending::OverBlack;
    const ShaderRunner::Job job{.run = effect, .key = effect.place, .size = chain.size, .picture = &input};
    if (!chain.runner.run(chain.frame, job, finish)) copyPicture(input, chain.size, finish, chain.frame.shaders->tools);
}

const gl::Texture& MasterEffects::runUpToLast(const Chain& chain, const Canvas& canvas) {
    const gl::Texture* input = canvas.texture;
    if (canvas.used != chain.size || input->size() != chain.size || chain.frame.plan.background.a < 1) {
        const gl::RenderTarget& converted = targetAfter(chain, input);
        chain.runner.converter().convert(canvas, !chain.keepsAlpha, converted);
        input = &converted.texture();
    }
    const std::vector<ShaderRun>& effects = chain.frame.plan.effects;
    for (const ShaderRun& effect : std::span(effects).first(effects.size() - 1)) {
        const gl::RenderTarget& target = targetAfter(chain, input);
        runLink(chain, effect, *input, {.framebuffer = target.framebuffer()});
        input = &target.texture();
    }
    return *input;
}

Canvas MasterEffects::apply(const TexturedPlan& frame, const Canvas& canvas, Size size, bool keepsAlpha,
                            ShaderRunner& runner) {
    const Chain chain{
        .frame = frame, .runner = runner, .size = size, .format = canvas.texture->format(), .keepsAlpha = keepsAlpha};
    const gl::Texture& input = runUpToLast(chain, canvas);
    const gl::RenderTarget& target = targetAfter(chain, &input);
    runLink(chain, frame.plan.effects.back(), input,
            {.framebuffer = target.framebuffer(), .ending = ShaderFinish::Ending::Premultiplied});
    return {.texture = &target.texture(), .used = size};
}

void MasterEffects::finish(const TexturedPlan& frame, const Canvas& canvas, GLuint framebuffer, ShaderRunner& runner) {
    const Chain chain{.frame = frame, .runner = runner, .size = canvas.used};
    runLink(chain, frame.plan.effects.back(), runUpToLast(chain, canvas),
            {.framebuffer = framebuffer, .gain = frame.plan.level, .dithers = true});
}

}  // namespace pvj
