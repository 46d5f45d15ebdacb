#include "show/set/shader_use.hpp"

#include "params/address.hpp"

namespace pvj {

ShaderPlace ShaderPlace::ofGenerator(const std::string& layer) {
    const Address address{.section = Section::Layer, .owner = layer, .leaf = std::string(kInputPart)};
    return {.role = ShaderKind::Generator, .prefix = address.text()};
}

ShaderPlace ShaderPlace::ofEffect(const std::string& layer, const std::string& effect) {
    const std::string leaf = std::string(kEffectPart) + effect + "/";
    const Address ofLayer{.section = Section::Layer, .owner = layer, .leaf = leaf};
    return {.role = ShaderKind::Effect, .prefix = layer.empty() ? std::string(kMasterPrefix) + leaf : ofLayer.text()};
}

ShaderPlace ShaderPlace::ofTransition(const std::string& playlist) {
    return {.role = ShaderKind::Transition,
            .prefix = std::string(kPlaylistPrefix) + playlist + "/" + std::string(kTransitionPart)};
}

std::string ShaderPlace::addressOfInput(const std::string& input) const {
    return prefix + (role == ShaderKind::Effect ? leafOfEffectInput(input) : input);
}

std::string ShaderPlace::addressOfMix() const {
    return prefix + std::string(kMixName);
}

}  // namespace pvj
