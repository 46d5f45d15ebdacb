#include "show/deck/other_looks.hpp"
#include <set>
#include "base/text.hpp"

namespace pvj {
namespace {

/// The look that plays has no value for a shader that has gone, and leaves those of a shader whose header cannot be
/// read with the shader. The other looks must agree with it, or a saved set would open as another.
std::vector<Setting> settingsThatALookCanHold(const SetWithValues& set) {
    std::vector<std::string> prefixes;
    std::set<std::string> undeclared;
    forEachShader(set, [&](const ShaderUse& use, const ShaderPlace& place) {
        prefixes.push_back(foldCase(place.prefix));
        for (const auto& entry : use.undeclaredValues) undeclared.insert(place.addressOfInput(entry.first));
    });
    std::vector<Setting> settings = set.settings;
    std::erase_if(settings, [&](const Setting& setting) {
        if (!Address::parse(setting.address).isOfShader()) return false;
        const std::string address = foldCase(setting.address);
        const auto isItsShader = [&address](const std::string& prefix) { return address.starts_with(prefix); };
        return undeclared.contains(setting.address) || std::ranges::none_of(prefixes, isItsShader);
    });
    return settings;
}

}  // namespace

void rememberValues(LookMemories& memories, const SetWithValues& set, const std::string& playing, const DeckTime& now) {
    std::map<const Look*, std::vector<Setting>> shares;
    for (const Setting& setting : settingsThatALookCanHold(set))
        shares[set.lookOwning(Address::parse(setting.address))].push_back(setting);
    LookMemories next;
    for (const Look& look : set.looks) {
        if (look.name == playing) continue;
        const auto known = memories.find(look.name);
        LookMemory memory = known != memories.end() ? *known->second : LookMemory{.since = now};
        memory.settings = std::move(shares[&look]);
        next.emplace(look.name, std::move(memory));
    }
    memories = std::move(next);
}

const RunningParts& OtherLooks::parts(const Shared<Set>& set, const Look& look) const {
    if (const auto found = built_.find(look.name); found != built_.end()) return found->second;
    const Shared<LookMemory> memory = memories_.contains(look.name) ? memories_.at(look.name) : Shared<LookMemory>();
    RunningParts fresh(composeAlone(set, look), {.modulators = memory->modulators, .act = act_});
    fresh.apply(memory->settings);
    for (const auto& [name, state] : memory->layers) {
        const std::optional<std::size_t> index = fresh.layerNamed(name);
        if (!index) continue;
        // The state knows the round of the playlist. The item comes from the settings, since an edit may change it.
        Layer& layer = fresh.layer(*index);
        const Value item = fresh.store()[layer.id("item")].value;
        layer.restore(state, fresh.store());
        layer.reportItem(fresh.store(), *set);
        fresh.apply({.target = {layer.id("item")}, .value = item, .origin = {}});
    }
    return built_.emplace(look.name, std::move(fresh)).first->second;
}

void OtherLooks::remember(const RunningParts& parts, const DeckTime& since) {
    const std::string name = parts.composition().parts.name;
    PartsState state = parts.capture();
    memories_[name] = LookMemory{.settings = parts.settings(),
                                 .layers = std::move(state.layers),
                                 .modulators = std::move(state.modulators),
                                 .since = since};
    built_.erase(name);
}

void OtherLooks::apply(const Shared<Set>& set, const Look& look, const Command& command) {
    RunningParts changed = parts(set, look);
    changed.apply(command);
    remember(changed, memories_[look.name]->since);
}

void OtherLooks::loadAhead(const Shared<Set>& set, const Look& look, PictureLoader& loader) const {
    const RunningParts& built = parts(set, look);
    for (const Layer& layer : built.layers()) layer.loadAhead(built.values(), *set, loader);
}

void OtherLooks::putAway(const Shared<Set>& set, const Look& look, const PartsState& state, const DeckTime& now) {
    PartsState kept = state;
    std::erase_if(kept.parameters, [&look](const auto& entry) { return !look.owns(Address::parse(entry.first)); });
    for (auto& entry : kept.modulators) entry.second.heard.clear();
    for (auto& entry : kept.layers) entry.second.fade.reset();
    RunningParts leaving(composeAlone(set, look), kept);
    for (std::size_t index = 0; index < look.layers.size(); ++index)
        leaving.layer(index).putAway(leaving.store(), *set);
    remember(leaving, now);
}

PartsState OtherLooks::takeOut(const Shared<Set>& set, const Look& look, const DeckTime& now) {
    const RunningParts& built = parts(set, look);
    const DeckTime since = memories_[look.name]->since;
    MusicalTime music = now.music;
    music.stride = now.beats - since.beats;
    Modulators modulators = built.modulators();
    if (now != since)
        modulators.advance({.values = built.values(), .modulators = Modulators()}, now.seconds - since.seconds, music,
                           {});
    modulators.restart(built.store());
    PartsState state = built.capture();
    for (std::size_t index = 0; index < look.modulators.size(); ++index)
        state.modulators[look.modulators[index].name] = modulators[index].state();
    built_.erase(look.name);
    memories_.erase(look.name);
    return state;
}

}  // namespace pvj
