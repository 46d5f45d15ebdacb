#include "base/files.hpp"
#include "base/named.hpp"
#include "show/edits/each_edit.hpp"

namespace pvj::edits {
namespace {

/// Null for a layer that is not there.
std::vector<ShaderUse>* chainOf(ShowDescription& show, const std::string& layer) {
    if (layer.empty()) return &show.effects;
    const std::optional<std::size_t> index = indexNamed(show.layers, layer);
    return index ? &show.layers[*index].effects : nullptr;
}

}  // namespace

void apply(ShowDescription& show, const AddEffect& addition) {
    std::vector<ShaderUse>* chain = chainOf(show, addition.layer);
    if (chain == nullptr || chain->size() >= kMaxEffects) return;
    chain->push_back({.name = freshName(*chain, Path(addition.file).stem()), .file = addition.file});
}

void apply(ShowDescription& show, const RemoveEffect& removal) {
    std::vector<ShaderUse>* chain = chainOf(show, removal.layer);
    const auto hasName = [&removal](const ShaderUse& effect) { return effect.name == removal.name; };
    if (chain != nullptr && std::erase_if(*chain, hasName) > 0)
        forgetAddresses(show, ShaderPlace::ofEffect(removal.layer, removal.name).prefix);
}

void apply(ShowDescription& show, const MoveEffect& move) {
    if (std::vector<ShaderUse>* chain = chainOf(show, move.layer)) moveNamed(*chain, move.name, move.places);
}

}  // namespace pvj::edits
