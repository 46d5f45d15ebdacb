#pragma once

#include "params/address.hpp"
#include "params/shader_values.hpp"
#include "picture/source_spec.hpp"

namespace pvj {

/// In one chain.
inline constexpr std::size_t kMaxEffects = 16;

/// One shader in a show: a layer's generator, an effect, or a playlist's transition.
struct ShaderUse {
    std::string name{};  ///< Of an effect, within its chain.
    std::string file{};  ///< Empty where a layer has no generator, and for a dissolve.
    /// Whether its header has been read. Until then it has no inputs, and runs with its defaults.
    bool isDeclared = false;
    std::vector<ParamSpec> inputs{};
    std::map<std::string, std::string> images{};  ///< The file for each image input that has one.
    /// What the set gives for the inputs of a header that could not be read, so that saving loses none of it.
    std::map<std::string, std::string> undeclaredValues{};
    std::size_t place = 0;  ///< Of a master effect. See `Look`.

    SourceSpec source() const { return SourceSpec::ofShader(file); }
    bool operator==(const ShaderUse&) const = default;
};

/// Where in a show a shader stands.
struct ShaderPlace {
    ShaderKind role = ShaderKind::Effect;
    std::string prefix;  ///< Of its addresses, with the last slash.

    static ShaderPlace ofGenerator(const std::string& layer);
    /// An empty layer is the master.
    static ShaderPlace ofEffect(const std::string& layer, const std::string& effect);
    static ShaderPlace ofRack(const std::string& effect);
    static ShaderPlace ofTransition(const std::string& playlist);

    std::string addressOfInput(const std::string& input) const;
    std::string addressOfMix() const;
    bool isInRack() const { return prefix.starts_with(kRackPrefix); }
};

/// The rack of a set that has none of its own. The headers of its shaders have not been read.
std::vector<ShaderUse> shippedRack();

}  // namespace pvj
