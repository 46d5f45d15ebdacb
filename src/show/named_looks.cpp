#include "show/named_looks.hpp"

#include <set>

#include "base/named.hpp"
#include "params/address.hpp"

namespace pvj {
namespace {

const NamedLook* lookThatIsOn(const ShowStructure& structure, const ParameterStore& store) {
    const std::optional<std::size_t> index = indexNamedInAnyCase(structure.looks, store.text(kLookName));
    return index ? &structure.looks[*index] : nullptr;
}

/// The master's effects that came with named looks, by the start of their addresses.
std::set<std::string> effectsOfLooks(const ShowStructure& structure) {
    std::set<std::string> prefixes;
    for (const ShaderUse& effect : structure.effects) {
        const ShaderPlace place = ShaderPlace::ofEffect("", effect.name);
        const auto hasIt = [mix = place.addressOfMix()](const NamedLook& look) {
            return std::ranges::count(*look.values, mix, &Setting::address) > 0;
        };
        if (std::ranges::any_of(structure.looks, hasIt)) prefixes.insert(place.prefix);
    }
    return prefixes;
}

Value startingValue(const ParamSpec& spec) {
    return spec.automaticWord.empty() ? spec.defaultValue : Value(spec.automaticWord);
}

}  // namespace

bool isResting(const std::string& owner, const ParameterStore& store) {
    return !owner.empty() && !sameName(owner, store.text(kLookName));
}

const std::string& lookThatOwns(ParamId id, const ShowStructure& structure, const ParameterStore& store) {
    static const std::string kNone;
    const auto [section, index] = store.schema().ownerOf(id);
    if (section == Section::Layer) return structure.layers[index].look;
    return section == Section::Modulator ? structure.modulators[index].look : kNone;
}

std::string ownerOfMacro(const ShowStructure& structure, const ParameterStore& store, std::size_t index) {
    const NamedLook* look = lookThatIsOn(structure, store);
    return look != nullptr && !look->macros[index].targets.empty() ? look->name : "";
}

const MacroDescription& macroInForce(const ShowStructure& structure, const ParameterStore& store, std::size_t index) {
    if (ownerOfMacro(structure, store, index).empty()) return structure.macros[index];
    return lookThatIsOn(structure, store)->macros[index];
}

std::vector<Setting> settingsOfMacro(const MacroDescription& macro, double position) {
    std::vector<Setting> settings;
    settings.reserve(macro.targets.size());
    for (const MacroTarget& target : macro.targets) settings.push_back({target.address, target.valueAt(position)});
    return settings;
}

SceneDescription sceneOfLook(const std::string& name) {
    return {.name = name,
            .fade = {2, TimeUnit::Beats},
            .values = std::vector<Setting>{{std::string(kGlobalTable[kLookName].name), name}},
            .isWhole = true,
            .transition = ""};
}

std::optional<std::string> lookNamedIn(const SceneDescription& scene) {
    for (const Setting& setting : *scene.values) {
        const auto* name = std::get_if<std::string>(&setting.value);
        if (name != nullptr && sameName(setting.address, kGlobalTable[kLookName].name)) return *name;
    }
    return std::nullopt;
}

std::string lookOfScene(const SceneDescription& scene, const ShowStructure& structure, const ParameterStore& store) {
    const std::string& current = store.text(kLookName);
    if (structure.looks.empty() || scene.values->empty()) return current;
    if (const std::optional<std::string> named = lookNamedIn(scene)) {
        const std::optional<std::size_t> index = indexNamedInAnyCase(structure.looks, *named);
        // A stored scene may outlive its look. The picture that is there is better than none.
        return index ? structure.looks[*index].name : named->empty() ? "" : current;
    }
    std::string first;
    for (const Setting& setting : *scene.values) {
        const std::optional<Target> target = store.resolve(setting.address);
        if (!target) continue;
        const std::string& owner = lookThatOwns(target->id, structure, store);
        if (!owner.empty() && !isResting(owner, store)) return current;
        if (first.empty()) first = owner;
    }
    return first.empty() && !scene.isWhole ? current : first;
}

// Everything that the look could have set goes to its default, and then to the look's own value. Last, each of its
// macros sets its targets from where it stands.
std::vector<Setting> startOfLook(const ShowStructure& structure, const ParameterStore& store, LookStart start) {
    const NamedLook* look = lookThatIsOn(structure, store);
    if (look == nullptr) return {};
    const std::set<std::string> effects = effectsOfLooks(structure);
    std::map<ParamId, Value> values;
    for (ParamId id = 0; id < store.size(); ++id) {
        const ParamSpec& spec = *store[id].spec;
        if (!isPartOfLook(spec) || spec.has(Trait::SharedByLooks) || spec.has(Trait::MovesByItself)) continue;
        if (store.schema().ownerOf(id).section != Section::Global) {
            if (start.resetsParts && sameName(lookThatOwns(id, structure, store), look->name))
                values[id] = startingValue(spec);
        } else if (isMacro(id)) {
            values[id] = store[id].value;
        } else if (!spec.has(Trait::OfShader)) {
            values[id] = startingValue(spec);
        } else if (effects.contains(Address::parse(store.address({id})).shaderPrefix())) {
            values[id] = spec.name == kMixName ? Value(0.0) : startingValue(spec);
        }
    }
    for (const Command& command : commandsFor(*look->values, store)) {
        const ParamId id = command.target.id;
        if (values.contains(id) && (start.resetsMacros || !isMacro(id))) values[id] = command.value;
    }

    std::vector<Setting> settings;
    settings.reserve(values.size());
    for (const auto& [id, value] : values) settings.push_back({store.address({id}), value});
    for (std::size_t index = 0; index < kMacroCount; ++index) {
        const Target macro{kFirstMacro + index};
        const Value position = store.coerce(macro, values.at(macro.id)).value_or(0.0);
        std::ranges::move(settingsOfMacro(look->macros[index], std::get<double>(position)),
                          std::back_inserter(settings));
    }
    return settings;
}

}  // namespace pvj
