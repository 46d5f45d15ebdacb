#include "offline/effect_cost.hpp"

#include "offline/lone_shader.hpp"
#include "show/edits.hpp"

namespace pvj {
namespace {

/// In a frame of no length, a shader's buffers would rest.
constexpr double kBarelyMoving = 1e-9;

template <typename Draw>
double secondsOf(const Draw& draw) {
    const double start = steadySeconds();
    draw();
    glFinish();
    return steadySeconds() - start;
}

double addedSeconds(OfflineRenderer& renderer, const std::string& layer, const Path& file, int frames) {
    const Show before = renderer.show();
    SetWithValues description = before.describe();
    applyEdit(description, AddEffect{.layer = layer, .file = file});
    renderer.show() = Show(description);
    const Look parts = allParts(description);
    const std::vector<ShaderUse>& chain =
        layer.empty() ? parts.effects : parts.layers[indexNamed(parts.layers, layer).value()].effects;
    const Target mix = renderer.show().resolve(ShaderPlace::ofEffect(layer, chain.back().name).addressOfMix()).value();

    std::vector<double> with, without;
    for (int frame = 0; frame < 2 * frames; ++frame) {
        const bool isOn = frame % 2 == 0;
        renderer.show().apply({.target = mix, .value = isOn ? 1.0 : 0.0});
        // The first frame after a change makes textures.
        secondsOf([&] { renderer.draw(kBarelyMoving); });
        (isOn ? with : without).push_back(secondsOf([&] { renderer.draw(kBarelyMoving); }));
    }
    renderer.show() = before;
    return medianOf(with) - medianOf(without);
}

}  // namespace

double medianOf(std::vector<double> numbers) {
    std::ranges::sort(numbers);
    return (numbers[(numbers.size() - 1) / 2] + numbers[numbers.size() / 2]) / 2;
}

EffectCost measureShader(OfflineRenderer& renderer, const Path& file, int frames, const SourceProvider& provider,
                         Log& log) {
    renderer.draw(0);
    LoneShader shader(file, {}, renderer.texture().size(), provider, log);
    shader.showPicture(renderer.texture());
    secondsOf([&] { shader.draw(0); });
    std::vector<double> own;
    for (int frame = 1; frame <= frames; ++frame) own.push_back(secondsOf([&] { shader.draw(frame / 60.0); }));
    if (glGetError() != GL_NO_ERROR) throw Failure(file.string() + ": the driver refused a draw");

    EffectCost cost{.own = medianOf(own)};
    if (shader.file().kind != ShaderKind::Effect) return cost;
    cost.onMaster = addedSeconds(renderer, "", file, frames);
    const std::vector<LayerDescription> layers = renderer.show().deck().look().whole().parts.layers;
    if (!layers.empty()) cost.onFirstLayer = addedSeconds(renderer, layers.front().name, file, frames);
    return cost;
}

}  // namespace pvj
