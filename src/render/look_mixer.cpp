#include "render/look_mixer.hpp"

namespace pvj {

Canvas LookMixer::mix(const TexturedPlan& frame, std::span<const Part> parts, bool keepsAlpha, ShaderRunner& runner) {
    Canvas result = parts.front().canvas;
    const Size size = result.used;
    const GLenum format = result.texture->format();
    const auto asInput = [&](const Canvas& canvas, bool isSeeThrough, Target& spare) {
        if (!isSeeThrough) return canvas.texture;
        runner.converter().convert(canvas, !keepsAlpha, gl::resized(spare, size, format));
        return &spare->texture();
    };

    for (std::size_t index = 1; index < parts.size(); ++index) {
        const Entrance& entrance = parts[index].plan->entrance;
        const bool isUnderSeeThrough = index == 1 ? parts.front().plan->background.a < 1 : keepsAlpha;
        const gl::Texture* under = asInput(result, isUnderSeeThrough, under_);
        const gl::Texture* over = asInput(parts[index].canvas, parts[index].plan->background.a < 1, over_);
        const gl::RenderTarget& target = gl::resized(mixed_[index % 2], size, format);
        ShaderFinish finish{
            .framebuffer = target.framebuffer(),
            .dry = under,
            .ending = keepsAlpha ? ShaderFinish::Ending::Premultiplied : ShaderFinish::Ending::OverBlack};

        const auto shader = entrance.shader ? frame.shaders->cache.find(entrance.shader->file) : nullptr;
        bool hasRun = false;
        if (shader && shader->file.kind == ShaderKind::Transition) {
            const ShaderRunner::Job job{.run = *entrance.shader,
                                        .key = "look " + std::to_string(parts[index].plan->number),
                                        .size = size,
                                        .picture = under,
                                        .nextPicture = over,
                                        .progress = entrance.progress};
            transitionGuard_.run([&] { hasRun = runner.run(frame, job, finish); });
        }
        finish.mix = entrance.progress;
        if (!hasRun) copyPicture(*over, size, finish, frame.shaders->tools);
        result = {.texture = &target.texture(), .used = size};
    }
    return result;
}

}  // namespace pvj
