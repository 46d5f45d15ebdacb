#include "session/handover.hpp"

#include "base/named.hpp"
#include "show/layers/playlist.hpp"
#include "show/named_looks.hpp"

namespace pvj {
namespace {

/// Makes `to` say the same about one address as `from`, where saying nothing means the default.
void copyParameter(const std::string& address, const ParameterStates& from, ParameterStates& to) {
    const auto found = from.find(address);
    if (found == from.end()) {
        to.erase(address);
    } else {
        to[address] = found->second;
    }
}

/// False for a playlist that has been renamed, or an input that has been declared anew as another kind.
bool stillFits(const ParameterStore& before, ParamId oldId, const ParameterStore& after, ParamId newId) {
    return before[oldId].spec->kind == after[newId].spec->kind &&
           after.coerce({newId}, before.portable({oldId})).has_value();
}

/// Returns the addresses that took their values from `fresh`.
std::set<std::string> mergeParameters(const Look& running, const Look& fresh, const std::set<std::string>& edited,
                                      ParameterStates& parameters) {
    const ParameterStore& before = running.store();
    const ParameterStore& after = fresh.store();
    const ParameterStates written = fresh.capture().parameters;
    // A named look that has gone takes its master and camera with it.
    const std::string& look = before.text(kLookName);
    const bool hasLostLook = !look.empty() && !indexNamedInAnyCase(fresh.structure()->looks, look);
    std::set<std::string> taken;
    for (ParamId id = 0; id < after.size(); ++id) {
        const std::string address = after.address({id});
        const std::optional<ParamId> oldId = before.schema().findExact(address);
        const bool fits = oldId && stillFits(before, *oldId, after, id);
        const bool wasLost = hasLostLook && after.schema().ownerOf(id).section == Section::Global &&
                             (id == kLookName || isPartOfLook(*after[id].spec));
        if (fits && !wasLost && !edited.contains(address)) continue;
        copyParameter(address, written, parameters);
        taken.insert(address);
        // A number that has become automatic glides from where it was, and not from its default.
        if (fits && after[id].automatic && after[id].spec->continuous())
            parameters[address] = {.value = before[*oldId].value, .automatic = true};
    }
    return taken;
}

/// The position in `playlist` that shows `source`, in the round that `position` is in. The search starts at
/// `position`, which finds the picture of an unchanged playlist at once.
std::optional<std::int64_t> positionOfSource(const SourceSpec& source, const PlaylistDescription& playlist,
                                             std::uint64_t seed, std::int64_t position) {
    const std::int64_t count = std::ssize(*playlist.sources);
    for (std::int64_t ahead = 0; ahead < count; ++ahead) {
        const std::int64_t candidate = position - wrapIndex(position, count) + wrapIndex(position + ahead, count);
        if (sourceAt(playlist, seed, candidate) == source) return candidate;
    }
    return std::nullopt;
}

void stayOnPicture(const Look& running, std::size_t oldLayer, const Look& next, std::size_t layer,
                   PictureTrack::State& track) {
    const PlaylistDescription& before = running.playlistOf(oldLayer);
    if (before.sources->empty()) return;
    const SourceSpec& source = sourceAt(before, running.structure()->seed.value_or(0), track.position);
    const std::uint64_t seed = next.structure()->seed.value_or(0);
    track.position = positionOfSource(source, next.playlistOf(layer), seed, track.position).value_or(track.position);
}

}  // namespace

std::set<std::string> differences(const std::vector<Setting>& before, const std::vector<Setting>& after) {
    struct Sides {
        std::optional<Value> before, after;
    };
    std::map<std::string, Sides> values;
    for (const Setting& setting : before) values[setting.address].before = setting.value;
    for (const Setting& setting : after) values[setting.address].after = setting.value;
    std::set<std::string> addresses;
    for (const auto& [address, sides] : values) {
        if (sides.before != sides.after) addresses.insert(address);
    }
    return addresses;
}

void keepNamedLookOn(const std::string& name, ShowDescription& show) {
    if (!indexNamedInAnyCase(show.looks, name) || sameName(Look(show).store().text(kLookName), name)) return;
    show.settings.push_back({std::string(kGlobalTable[kLookName].name), name});
    const Look look(show);
    std::ranges::move(startOfLook(*look.structure(), look.store(), {}), std::back_inserter(show.settings));
}

LookState carryOver(const Look& running, const ShowDescription& next, const std::set<std::string>& edited) {
    const Look fresh(next);
    LookState state = running.capture();
    state.structure = fresh.structure();
    const std::set<std::string> taken = mergeParameters(running, fresh, edited, state.parameters);

    // Which playlist a layer is on depends on the merged values.
    const Look merged = Look::restore(state);
    for (std::size_t layer = 0; layer < next.layers.size(); ++layer) {
        const std::string& name = next.layers[layer].name;
        PictureTrack::State& track = state.layers[name].track;
        const std::optional<std::size_t> oldLayer = indexNamed(running.structure()->layers, name);
        const bool isRedirected = taken.contains(Address::ofLayer(name, "item").text()) ||
                                  taken.contains(Address::ofLayer(name, "playlist").text());
        if (taken.contains(Address::ofLayer(name, "clip_position").text()))
            track.seeksTo = fresh.layers()[layer].track().state().seeksTo;
        if (oldLayer && !isRedirected) {
            stayOnPicture(running, *oldLayer, merged, layer, track);
        } else {
            track.position = fresh.layers()[layer].track().state().position;
            track.direction = 1;
            track.heldSeconds = 0;
        }
    }
    return state;
}

LookState carryBeatOver(const Look& running, const ShowDescription& next) {
    const LookState old = running.capture();
    LookState state = Look(next).capture();
    for (const ParamSpec& spec : ParamTable::globals().specs()) {
        if (spec.has(Trait::SurvivesOpening)) copyParameter(spec.name, old.parameters, state.parameters);
    }
    if (static_cast<TempoSource>(running.store().number("/tempo/source")) != TempoSource::Internal)
        copyParameter(std::string(GlobalKey("/tempo/source").name()), old.parameters, state.parameters);
    return state;
}

LookState withLayerRenamed(const Look& running, const ShowStructure& next, const std::string& from,
                           const std::string& to) {
    const LookState old = running.capture();
    LookState state = old;
    state.structure = next;
    state.parameters.clear();
    for (const auto& [address, parameter] : old.parameters)
        state.parameters.emplace(withOwnerRenamed(address, Section::Layer, from, to), parameter);
    state.layers.erase(from);
    state.layers[to] = old.layers.at(from);
    if (state.selectedLayer == from) state.selectedLayer = to;
    return state;
}

}  // namespace pvj
