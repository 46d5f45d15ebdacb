#pragma once

#include "formats/set/set_file.hpp"
#include "isf/shader_file.hpp"

namespace pvj {

/// Reads the shaders that a set names, with their `inputs`. A shader that is missing or broken is a warning, since the
/// show can go on without it.
class ShaderUseReader {
public:
    /// The values of inputs go into `settings`.
    ShaderUseReader(Reader& reader, const SetOptions& options, std::vector<Setting>& settings)
        : reader_(reader), options_(options), settings_(settings) {}

    /// The `effects` of that layer or, with an empty name, of the master.
    std::vector<ShaderUse> readEffects(const yaml::Node* owner, const std::string& layer,
                                       std::size_t limit = kMaxEffects);
    /// The set's `rack`, or the shipped one if it has none.
    std::vector<ShaderUse> readRack(const yaml::Node& root);
    /// A name, a path, or {shader: ..., inputs: ...}.
    ShaderUse readTransition(const yaml::Node* node, const ShaderPlace& place);
    /// A name or a path, for a transition between looks, whose inputs stay at their defaults. Empty for a dissolve.
    std::optional<std::string> readTransitionFile(const yaml::Node* node);
    /// For a layer whose `image` is that shader.
    ShaderUse readGenerator(const yaml::Node& layerNode, const LayerDescription& layer);

private:
    /// One entry of a chain, whose earlier ones are `before`. `placeOf` gives the place of an effect of that name.
    std::optional<ShaderUse> readEffect(const yaml::Node& node, const std::vector<ShaderUse>& before,
                                        const std::function<ShaderPlace(const std::string&)>& placeOf);
    std::optional<std::string> findFile(const yaml::Node* node, ShaderKind role);
    void readHeaderAndInputs(const yaml::Node& at, const yaml::Node* inputs, const ShaderPlace& place, ShaderUse& use);
    void readInput(const yaml::Node& key, const yaml::Node& value, const ShaderInput& input, const ShaderPlace& place,
                   ShaderUse& use);
    void keepUndeclared(const yaml::Node& key, const yaml::Node& value, const ShaderPlace& place, ShaderUse& use);
    void readImage(const std::string& input, const yaml::Node& value, ShaderUse& use);

    Reader& reader_;
    const SetOptions& options_;
    std::vector<Setting>& settings_;
};

/// A shipped or the user's generator by its name, for an item that names no file.
std::optional<Path> generatorNamed(const std::string& written, const FoundMedia& found);

}  // namespace pvj
