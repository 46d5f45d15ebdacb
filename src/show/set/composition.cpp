#include "show/set/composition.hpp"

#include "base/files.hpp"
#include "show/set/acts.hpp"

namespace pvj {
namespace {

Schema::Shader schemaPartOf(const ShaderUse& use, const ShaderPlace& place) {
    Schema::Shader shader{.prefix = place.prefix};
    if (place.isInRack()) {
        shader.parameters = ParamTable::rack().specs();
    } else if (place.role == ShaderKind::Effect) {
        shader.parameters.push_back(mixSpec());
    }
    for (const ParamSpec& input : use.inputs)
        shader.parameters.emplace_back(input).name = place.addressOfInput(input.name).substr(place.prefix.size());
    for (ParamSpec& parameter : shader.parameters) {
        parameter.group = use.name.empty() ? Path(use.file).stem().string() : use.name;
        if (place.isInRack()) parameter.traits |= static_cast<unsigned>(Trait::OfShow);
    }
    return shader;
}

Schema::Contents contentsOf(const Look& parts, const Set& set) {
    Schema::Contents contents{.playlists = namesOf(set.playlists), .modulators = namesOf(parts.modulators)};
    for (const LayerDescription& layer : parts.layers) contents.layers.push_back({.name = layer.name});
    forEachShaderOfLook(parts, [&contents](const ShaderUse& use, const ShaderPlace& place) {
        const std::optional<std::size_t> layer = indexNamed(contents.layers, Address::parse(place.prefix).owner);
        (layer ? contents.layers[*layer].shaders : contents.shaders).push_back(schemaPartOf(use, place));
    });
    return contents;
}

void addRackAndTitles(const Set& set, Schema::Contents& contents) {
    for (const ShaderUse& effect : set.rack)
        contents.rack.push_back(schemaPartOf(effect, ShaderPlace::ofRack(effect.name)));
    for (const TitleDescription& title : set.titles) contents.titles.push_back(nameInAddress(title.name));
}

/// Keeps the layers and modulators that are among `names`, or those that are not.
void keepParts(Look& parts, const PartNames& names, bool areNamed) {
    std::erase_if(parts.layers, [&](const auto& layer) { return names.layers.contains(layer.name) != areNamed; });
    std::erase_if(parts.modulators, [&](const auto& one) { return names.modulators.contains(one.name) != areNamed; });
}

}  // namespace

bool Composition::holds(ParamId id) const {
    return schema->spec(id).has(Trait::OfShow) ? isOfShow : !isOfShow || id >= kGlobalTable.size();
}

std::shared_ptr<const Schema> schemaOf(const Look& parts, const Set& set) {
    Schema::Contents contents = contentsOf(parts, set);
    contents.scenes = namesOf(set.scenes);
    addRackAndTitles(set, contents);
    for (const ActDescription& act : actsOf(set)) contents.acts.push_back(nameInAddress(act.name));
    for (const PlaylistDescription& playlist : set.playlists) {
        if (playlist.transition.file.empty()) continue;
        contents.shaders.push_back(schemaPartOf(playlist.transition, ShaderPlace::ofTransition(playlist.name)));
    }
    return std::make_shared<const Schema>(contents);
}

Composition composeLook(const Shared<Set>& set, const std::string& name, const PartNames& leftOut) {
    Look parts{.macros = set->own.macros};
    addParts(parts, set->own);
    keepParts(parts, leftOut, false);
    if (const Look* look = set->lookNamed(name)) {
        parts.name = look->name;
        addParts(parts, *look);
        for (std::size_t index = 0; index < kMacroCount; ++index) {
            if (!look->macros[index].targets.empty()) parts.macros[index] = look->macros[index];
        }
    }
    std::shared_ptr<const Schema> schema = schemaOf(parts, *set);
    return {.set = set, .parts = std::move(parts), .schema = std::move(schema)};
}

Composition composeOverlays(const Shared<Set>& set, const PartNames& overlays) {
    Look parts;
    addParts(parts, {.layers = set->own.layers, .modulators = set->own.modulators});
    keepParts(parts, overlays, true);
    Schema::Contents contents = contentsOf(parts, *set);
    addRackAndTitles(*set, contents);
    return {.set = set, .parts = parts, .schema = std::make_shared<const Schema>(contents), .isOfShow = true};
}

Composition composeAlone(const Shared<Set>& set, const Look& look) {
    const Look parts{.name = look.name, .layers = look.layers, .modulators = look.modulators};
    return {.set = set, .parts = parts, .schema = std::make_shared<const Schema>(contentsOf(parts, *set))};
}

}  // namespace pvj
