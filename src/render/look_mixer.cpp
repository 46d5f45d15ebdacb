#include "render/look_mixer.hpp"

namespace pvj {

void LookMixer::addLast(const TexturedPlan& frame, std::span<const Part> parts, const Canvas& under,
                        ShaderFinish finish, ShaderRunner& runner) {
    const bool keepsAlpha = finish.ending == ShaderFinish::Ending::Premultiplied;
    const Size size = under.used;
    const auto asInput = [&](const Canvas& canvas, bool isSeeThrough, Target& spare) {
        if (!isSeeThrough) return canvas.texture;
        runner.converter().convert(canvas, !keepsAlpha, gl::resized(spare, size, under.texture->format()));
        return &spare->texture();
    };
    const Part& last = parts.back();
    const bool isUnderSeeThrough = parts.size() == 2 ? parts.front().plan->background.a < 1 : keepsAlpha;
    finish.dry = asInput(under, isUnderSeeThrough, under_);
    const gl::Texture* over = asInput(last.canvas, last.plan->background.a < 1, over_);

    const Entrance& entrance = last.plan->entrance;
    const auto shader = entrance.shader ? frame.shaders->cache.find(entrance.shader->file) : nullptr;
    bool hasRun = false;
    if (shader && shader->file.kind == ShaderKind::Transition) {
        const ShaderRunner::Job job{.run = *entrance.shader,
                                    .key = "look " + std::to_string(last.plan->number),
                                    .size = size,
                                    .picture = finish.dry,
                                    .nextPicture = over,
                                    .progress = entrance.progress};
        transitionGuard_.run([&] { hasRun = runner.run(frame, job, finish); });
    }
    finish.mix = entrance.progress;
    if (!hasRun) copyPicture(*over, size, finish, frame.shaders->tools);
}

Canvas LookMixer::mix(const TexturedPlan& frame, std::span<const Part> parts, bool keepsAlpha, ShaderRunner& runner) {
    const auto ending = keepsAlpha ? ShaderFinish::Ending::Premultiplied : ShaderFinish::Ending::OverBlack;
    Canvas result = parts.front().canvas;
    for (std::size_t index = 1; index < parts.size(); ++index) {
        const gl::RenderTarget& target = gl::resized(mixed_[index % 2], result.used, result.texture->format());
        addLast(frame, parts.first(index + 1), result, {.framebuffer = target.framebuffer(), .ending = ending}, runner);
        result = {.texture = &target.texture(), .used = result.used};
    }
    return result;
}

void LookMixer::finish(const TexturedPlan& frame, std::span<const Part> parts, GLuint framebuffer,
                       ShaderRunner& runner) {
    const ShaderFinish last{.framebuffer = framebuffer,
                            .ending = ShaderFinish::Ending::OverBlack,
                            .gain = frame.plan.level,
                            .dithers = true};
    addLast(frame, parts, mix(frame, parts.first(parts.size() - 1), false, runner), last, runner);
}

}  // namespace pvj
