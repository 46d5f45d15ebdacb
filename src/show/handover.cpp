#include "show/handover.hpp"

#include "show/edits/addresses.hpp"
#include "show/layers/playlist.hpp"
#include "show/set/acts.hpp"

namespace pvj {
namespace {

void stayOnPictures(const Show& show, Side side, const Set& next, LookState& state) {
    for (const LayerDescription& layer : show.deck(side).look().whole().parts.layers) {
        const RunningParts& parts = show.partsWithLayer(side, layer.name);
        const PlaylistDescription& before = parts.playlistOf(parts.layerNamed(layer.name).value());
        const std::optional<std::size_t> after = indexNamed(next.playlists, before.name);
        if (!after || before.sources->empty()) continue;
        std::int64_t& position = state.layers[layer.name].track.position;
        const SourceSpec& source = sourceAt(before, parts.set().seed.value_or(0), position);
        PlaylistDescription now = next.playlists[*after];
        if (parts.isOn(parts.layerNamed(layer.name).value(), "in_order")) now.order = PlayOrder::Listed;
        position = positionOfSource(source, now, next.seed.value_or(0), position).value_or(position);
    }
}

void followRenames(const Set& next, SetWithValues& current, DeckState& deck) {
    for (const auto& [from, to] : renamedLayers(current, next)) {
        renameLayer(current, from, to);
        deck.look.renameLayer(from, to);
        if (deck.look.selectedLayer == from) deck.look.selectedLayer = to;
    }
    // An act has been renamed if another one now has its playlist.
    if (!indexNamed(next.acts, deck.look.act)) {
        const auto same =
            std::ranges::find(next.acts, actOrFirst(current, deck.look.act).playlist, &ActDescription::playlist);
        if (same != next.acts.end()) deck.look.act = same->name;
    }
    // A scene has been renamed if it is the only one that differs, and differs only in its name.
    if (current.scenes.size() != next.scenes.size()) return;
    for (std::string* name : {&deck.scenes.active, &deck.scenes.waiting}) {
        const std::optional<std::size_t> index = indexNamed(current.scenes, *name);
        if (index && !indexNamed(next.scenes, *name) && next.scenes[*index].values == current.scenes[*index].values)
            *name = next.scenes[*index].name;
    }
}

/// The settings that take a deck from one list of values to the other.
std::vector<Setting> changesBetween(const std::vector<Setting>& before, const std::vector<Setting>& after,
                                    const Schema& schema) {
    std::set<std::string> addresses = differences(before, after);
    // Choosing a playlist resets the layer's text and item.
    for (const std::string& text : std::set(addresses)) {
        const Address address = Address::parse(text);
        if (address.section != Section::Layer || address.leaf != LayerKey("playlist").name()) continue;
        addresses.insert(
            {Address::ofLayer(address.owner, "text").text(), Address::ofLayer(address.owner, "item").text()});
    }
    std::map<std::string, Value> wanted;
    for (const Setting& setting : after) wanted[setting.address] = setting.value;
    std::vector<Setting> changes;
    for (const std::string& address : addresses) {
        if (const std::optional<Target> target = schema.resolve(address))
            changes.push_back(
                {address, wanted.contains(address) ? wanted[address] : startValue(schema.spec(target->id))});
    }
    return changes;
}

}  // namespace

void changeSet(Show& show, Side side, const SetWithValues& next) {
    SetWithValues current = show.describe(side);
    ShowState state = show.capture();
    DeckState& deck = state.deck(side);
    stayOnPictures(show, side, next, deck.look);
    followRenames(next, current, deck);

    // The decks go on sharing one set for as long as neither has been edited alone.
    const Shared<Set>& other = show.set(show.hasCue() && side == Side::Live ? Side::Cue : Side::Live);
    if (*deck.look.set != next) deck.look.set = *other == next ? other : Shared<Set>(next);
    if (const std::string look = next.playingLook(); std::exchange(deck.look.name, look) != look) deck.look.flight = {};
    rememberValues(deck.otherLooks, next, deck.look.name, deck.time);
    // Only values that the look has had count as being there already.
    std::erase_if(current.settings, [&](const Setting& setting) {
        return !deck.look.parameters.contains(setting.address) && !state.values.contains(setting.address);
    });

    show.replace(state);
    show.setValues(side, changesBetween(current.settings, next.settings, *show.deck(side).look().whole().schema));
}

void openSet(Show& show, Side side, const SetWithValues& set) {
    ShowState state = show.capture();
    ShowState fresh = Show(set).capture();
    fresh.live.outgoing.number = state.deck(side).outgoing.number;
    state.deck(side) = std::move(fresh.live);
    if (side == Side::Live) {
        const bool hasOutsideTempo = static_cast<TempoSource>(show.number("/tempo/source")) != TempoSource::Internal;
        for (const ParamSpec& spec : ParamTable::globals().specs()) {
            if (!spec.has(Trait::SurvivesOpening) && !(hasOutsideTempo && spec.has(Trait::ChoosesTempo))) continue;
            fresh.values.erase(spec.name);
            fresh.values.insert(state.values.extract(spec.name));
        }
        state.values = std::move(fresh.values);
        state.clips = {};
        state.titles = {};
        state.palette = std::move(fresh.palette);
        state.autopilot.harmony = {};
    }
    show.replace(state);
}

}  // namespace pvj
