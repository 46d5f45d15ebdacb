#include "show/overlays.hpp"

#include "base/named.hpp"

namespace pvj {
namespace {

void copyParameters(Section section, const std::string& owner, const LookState& from, LookState& into) {
    const std::string prefix = Address::prefixOf(section, owner);
    std::erase_if(into.parameters, [&prefix](const auto& entry) { return entry.first.starts_with(prefix); });
    for (const auto& [address, state] : from.parameters) {
        if (address.starts_with(prefix)) into.parameters.emplace(address, state);
    }
}

/// In the place of the one of its name, in any letter case, or else at the end. False if there is no room.
template <typename Named>
bool put(const Named& thing, std::size_t limit, std::vector<Named>& things) {
    if (const std::optional<std::size_t> index = indexNamedInAnyCase(things, thing.name)) {
        things[*index] = thing;
        return true;
    }
    if (things.size() >= limit) return false;
    things.push_back(thing);
    return true;
}

/// Returns the name that it has there. Another set may use its name for other pictures.
std::string adoptPlaylist(PlaylistDescription playlist, ShowStructure& structure) {
    const std::optional<std::size_t> same = indexNamed(structure.playlists, playlist.name);
    if (same && structure.playlists[*same].items == playlist.items) return playlist.name;
    playlist.name = freshName(structure.playlists, playlist.name);
    put(playlist, kMaxPlaylists, structure.playlists);
    return playlist.name;
}

void copyModulatorsOf(const std::string& layer, const LookState& from, ShowStructure& structure, LookState& into) {
    const auto isOfLayer = [&layer](const std::string& target) {
        return Address::parse(target).belongsTo(Section::Layer, layer);
    };
    for (const ModulatorDescription& modulator : from.structure->modulators) {
        // One that also moves other layers belongs to the look.
        if (!modulator.look.empty()) continue;
        if (!std::ranges::all_of(modulator.targets, isOfLayer) || !put(modulator, kMaxModulators, structure.modulators))
            continue;
        copyParameters(Section::Modulator, modulator.name, from, into);
        into.modulators[modulator.name] = from.modulators.at(modulator.name);
    }
}

}  // namespace

std::set<std::string> overlaysThatStay(const Look& live, const Look& cue) {
    std::set<std::string> names = live.overlayNames();
    std::erase_if(names, [&](const std::string& name) {
        const std::optional<std::size_t> inCue = indexNamed(cue.structure()->layers, name);
        if (!inCue) return false;
        const std::vector<LayerDescription>& own = live.structure()->layers;
        return !cue.isOn(*inCue, "overlay") ||
               cue.structure()->layers[*inCue].image != own[indexNamed(own, name).value()].image;
    });
    return names;
}

std::optional<std::size_t> titleLayerOf(const Look& look) {
    const std::vector<LayerDescription>& layers = look.structure()->layers;
    for (std::size_t index = 0; index < layers.size(); ++index) {
        if (!layers[index].look.empty()) continue;
        if (layers[index].image && layers[index].image->isText() && look.isOn(index, "overlay")) return index;
    }
    return std::nullopt;
}

void copyLayers(const std::set<std::string>& names, const Look& from, LookState& into) {
    const LookState source = from.capture();
    ShowStructure structure = *into.structure;
    for (std::size_t index = 0; index < source.structure->layers.size(); ++index) {
        const LayerDescription& layer = source.structure->layers[index];
        if (!names.contains(layer.name) || !put(layer, kMaxLayers, structure.layers)) continue;
        copyParameters(Section::Layer, layer.name, source, into);
        if (!from.playlistOf(index).name.empty())
            into.parameters[Address::ofLayer(layer.name, "playlist").text()] = {
                .value = adoptPlaylist(from.playlistOf(index), structure)};
        into.layers[layer.name] = source.layers.at(layer.name);
        copyModulatorsOf(layer.name, source, structure, into);
    }
    if (structure != *into.structure) into.structure = std::move(structure);
}

}  // namespace pvj
