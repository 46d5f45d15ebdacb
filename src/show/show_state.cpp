#include "show/show_state.hpp"

namespace pvj {
namespace {

/// The cue comes second, so it keeps its place when the outgoing looks are left out.
template <typename State, typename Visit>
void forEachLookState(State& state, const Visit& visit) {
    visit(state.live.look);
    if (state.cue) visit(state.cue->look);
    for (auto& outgoing : state.live.outgoing.looks) visit(outgoing.look);
    if (!state.cue) return;
    for (auto& outgoing : state.cue->outgoing.looks) visit(outgoing.look);
}

bool isSwitchedOn(const ParameterStates& parameters, std::string_view address) {
    const auto found = parameters.find(std::string(address));
    return found != parameters.end() && found->second.value == Value(1.0);
}

bool isOverlayIn(const LookState& look, const std::string& layer) {
    return isSwitchedOn(look.parameters, Address::ofLayer(layer, "overlay").text());
}

bool hasOtherUseOfName(const LookState& look, const LayerDescription& overlay) {
    if (look.set->lookOwning({Section::Layer, overlay.name}) != nullptr) return true;
    const std::vector<LayerDescription>& layers = look.set->own.layers;
    const std::optional<std::size_t> same = indexNamedInAnyCase(layers, overlay.name);
    return same && (!isOverlayIn(look, overlay.name) || layers[*same].image != overlay.image);
}

/// In the place of the one of its name, or else after all of `taken`.
template <typename Part>
void putPart(Part part, const std::vector<Part>& taken, std::vector<Part>& parts) {
    const std::optional<std::size_t> index = indexNamedInAnyCase(parts, part.name);
    part.place = index ? parts[*index].place : std::max(nextPlace(taken), nextPlace(parts));
    (index ? parts[*index] : parts.emplace_back()) = std::move(part);
}

/// Gives the set the playlist that an overlay shows. The set may use that playlist's name for other pictures.
void adoptPlaylist(const std::string& layer, const Set& from, Set& into, ParameterStates& parameters) {
    const auto shown = parameters.find(Address::ofLayer(layer, "playlist").text());
    const auto* name = shown != parameters.end() ? std::get_if<std::string>(&shown->second.value) : nullptr;
    const std::optional<std::size_t> index = name != nullptr ? indexNamed(from.playlists, *name) : std::nullopt;
    if (!index || into.playlists.size() >= kMaxPlaylists) return;
    PlaylistDescription playlist = from.playlists[*index];
    const std::optional<std::size_t> same = indexNamed(into.playlists, playlist.name);
    if (same && into.playlists[*same].items == playlist.items) return;
    playlist.name = freshName(into.playlists, playlist.name);
    shown->second.value = playlist.name;
    into.playlists.push_back(std::move(playlist));
}

}  // namespace

PartNames ShowState::overlays() const {
    PartNames names;
    const Look& own = live.look.set->own;
    for (const LayerDescription& layer : own.layers) {
        if (isOverlayIn(live.look, layer.name) && !(cue && hasOtherUseOfName(cue->look, layer)))
            names.layers.insert(layer.name);
    }
    const auto isOfOverlay = [&names](const std::string& target) {
        const auto isItsLayer = [address = Address::parse(target)](const std::string& layer) {
            return address.belongsTo(Section::Layer, layer);
        };
        return std::ranges::any_of(names.layers, isItsLayer);
    };
    for (const ModulatorDescription& modulator : own.modulators) {
        const bool isNameFree = !cue || cue->look.set->lookOwning({Section::Modulator, modulator.name}) == nullptr;
        if (isNameFree && !modulator.targets.empty() && std::ranges::all_of(modulator.targets, isOfOverlay))
            names.modulators.insert(modulator.name);
    }
    return names;
}

void ShowState::swapDecks() {
    const PartNames staying = overlays();
    const Set& from = *live.look.set;
    LookState& coming = cue.value().look;
    Set set = *coming.set;
    const Look taken = allParts(set);
    for (const LayerDescription& layer : from.own.layers) {
        if (!staying.layers.contains(layer.name)) continue;
        putPart(layer, taken.layers, set.own.layers);
        adoptPlaylist(layer.name, from, set, coming.parameters);
    }
    for (const ModulatorDescription& modulator : from.own.modulators) {
        if (staying.modulators.contains(modulator.name)) putPart(modulator, taken.modulators, set.own.modulators);
    }
    if (set != *coming.set) coming.set = std::move(set);
    std::swap(live, *cue);
    ++swaps;
}

void ShowState::dropWhatPasses() {
    if (!isSwitchedOn(values, GlobalKey("/master/freeze").name())) {
        lastPlan.reset();
        lastOverlays = {};
    }
    // Nobody would let go of a button that was held.
    std::erase_if(values, [](const auto& entry) {
        const ParamSpec* spec = Schema::withoutSet().explain(entry.first).spec;
        return spec != nullptr && spec->has(Trait::Momentary);
    });
    live.outgoing.looks.clear();
    if (cue) cue->outgoing.looks.clear();
    forEachLookState(*this, [](LookState& look) {
        for (auto& entry : look.modulators) entry.second.heard.clear();
    });
}

StateSets setsOf(const ShowState& state) {
    StateSets sets;
    forEachLookState(state, [&sets](const LookState& look) { sets.push_back(look.set); });
    while (sets.size() > 1 && sets.back().isSameObject(sets.front())) sets.pop_back();
    return sets;
}

void attachSets(ShowState& state, const StateSets& sets) {
    if (sets.empty()) return;
    std::size_t next = 0;
    forEachLookState(state, [&](LookState& look) { look.set = next < sets.size() ? sets[next++] : sets.front(); });
}

}  // namespace pvj
