#include "show/set/shader_use.hpp"

#include "base/files.hpp"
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

ShaderPlace ShaderPlace::ofRack(const std::string& effect) {
    return {.role = ShaderKind::Effect, .prefix = std::string(kRackPrefix) + effect + "/"};
}

std::string ShaderPlace::addressOfInput(const std::string& input) const {
    if (isInRack()) return prefix + leafOfRackInput(input);
    return prefix + (role == ShaderKind::Effect ? leafOfEffectInput(input) : input);
}

std::string ShaderPlace::addressOfMix() const {
    return prefix + std::string(kMixName);
}

std::vector<ShaderUse> shippedRack() {
    std::vector<ShaderUse> rack;
    for (const Path file : {"rack/strobe.fs", "rack/flash.fs", "rack/invert.fs", "effects/mirror.fs",
                            "effects/pixelate.fs", "rack/split.fs", "rack/zoom.fs", "effects/echo.fs"})
        rack.push_back({.name = file.stem(), .file = dataFolder() / "shaders" / file});
    return rack;
}

}  // namespace pvj
