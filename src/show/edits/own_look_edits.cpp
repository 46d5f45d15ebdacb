// Edits for looks that the performer makes. look_edits.cpp brings in the ready-made ones.

#include "show/autopilot/choices.hpp"
#include "show/deck/whole_scenes.hpp"
#include "show/edits/addresses.hpp"
#include "show/edits/each_edit.hpp"
#include "show/edits/kept_changes.hpp"
#include "show/look/running_parts.hpp"

namespace pvj::edits {
namespace {

/// What the usual macros move in the whole picture. Their targets in a layer come with that layer.
MacroList usualMacros() {
    MacroList macros;
    for (std::size_t index = 0; index < kMacroCount; ++index) macros.at(index).name = nameOf(index, kUsualMacroNames);
    const auto add = [&macros](UsualMacro macro, const MacroTarget& target) {
        macros.at(static_cast<std::size_t>(macro)).targets.push_back(target);
    };
    add(UsualMacro::Glow, {.address = "/master/bloom", .range = {0, 0.7}, .middle = 0.15});
    add(UsualMacro::Speed, {.address = "/master/speed", .range = {0, 3}, .middle = 1});
    add(UsualMacro::Dream, {.address = "/master/trails", .range = {0, 0.6}});
    add(UsualMacro::Dream, {.address = "/master/trail_zoom", .range = {0, 0.5}});
    add(UsualMacro::Split, {.address = "/master/fx/split/mix", .range = {0, 1}});
    return macros;
}

/// A look with no layers.
SetWithValues blankDesign() {
    SetWithValues design;
    design.own.macros = usualMacros();
    design.own.effects = {{.name = "split", .file = dataFolder() / "shaders/effects/rgb-split.fs"}};
    design.settings.push_back({ShaderPlace::ofEffect("", "split").addressOfMix(), 0.0});
    for (std::size_t index = 0; index < kMacroCount; ++index)
        design.settings.push_back({std::string(kGlobalTable[kFirstMacro + index].name), kRestingMacros.at(index)});
    return design;
}

/// The parts of the look that plays, and those of the set's own that are seen with it, with their values.
SetWithValues designOfPicture(const SetWithValues& set) {
    const RunningParts playing = runningPartsOf(set);
    const ParameterStore& store = playing.store();
    const auto numberAt = [&store](const std::string& address) { return store.number(store.resolve(address).value()); };
    SetWithValues design;
    Look& parts = design.own = playing.composition().parts;
    parts.name.clear();

    std::erase_if(parts.layers, [&](const LayerDescription& layer) {
        const std::size_t index = playing.layerNamed(layer.name).value();
        return indexNamed(set.own.layers, layer.name) &&
               (!playing.isOn(index, "visible") || playing.isOn(index, "overlay"));
    });
    std::erase_if(parts.effects, [&](const ShaderUse& effect) {
        return indexNamed(set.own.effects, effect.name) &&
               numberAt(ShaderPlace::ofEffect("", effect.name).addressOfMix()) == 0;
    });
    const std::shared_ptr<const Schema> withAllModulators = schemaOf(parts, {});
    const auto isLeftOut = [&](const std::string& address) { return !withAllModulators->resolve(address); };
    for (ModulatorDescription& modulator : parts.modulators) std::erase_if(modulator.targets, isLeftOut);
    std::erase_if(parts.modulators, [](const ModulatorDescription& modulator) { return modulator.targets.empty(); });

    const std::shared_ptr<const Schema> schema = schemaOf(parts, {});
    for (MacroDescription& macro : parts.macros)
        std::erase_if(macro.targets, [&schema](const MacroTarget& target) { return !schema->resolve(target.address); });
    followTargets(parts.macros, store);
    for (const Setting& setting : playing.settings()) {
        const std::optional<Target> target = schema->resolve(setting.address);
        if (target && target->id != kLookName) design.settings.push_back({setting.address, asWritten(setting.value)});
    }
    return design;
}

bool hasNoTargets(const MacroDescription& macro) {
    return macro.targets.empty();
}

/// Brings the design into the set as a look that keeps changes, with a scene that has the typed name.
Look& addOwnLook(SetWithValues& set, SetWithValues design, const std::string& typedName) {
    std::vector<SceneDescription> taken = set.scenes;
    for (const Look& look : set.looks) taken.push_back({.name = look.name});
    SceneDescription named;
    giveFreshName(named, taken, typedName);
    LookFile file{.set = std::move(design)};
    if (autopilot::goesByEnergy(set.scenes)) file.energy = autopilot::kUsualEnergy;
    addLook(set, named.name, file, "");
    set.scenes.back().label = named.label;
    set.looks.back().keepsChanges = true;
    return set.looks.back();
}

void addBlankLook(SetWithValues& set, const std::string& name) {
    Look& look = addOwnLook(set, blankDesign(), name);
    if (set.playlists.empty()) return;
    const Look before = set.own;
    apply(set, AddLayer{});
    const std::string layer = set.own.layers.back().name;
    for (const auto& [key, value] :
         {std::pair(LayerKey("scale"), 0.8), std::pair(LayerKey("glow"), 0.7), std::pair(LayerKey("glow_auto"), 1.0)})
        set.settings.push_back({Address::ofLayer(layer, key).text(), value});
    moveNewPartsInto(look, set, before, kRestingMacros);
}

// A picture that has no macros gets the usual ones, as if its layers had been added to a blank look one by one.
void addCopiedLook(SetWithValues& set, SetWithValues design, const std::string& name) {
    if (std::ranges::all_of(design.own.macros, hasNoTargets)) {
        SetWithValues blank = blankDesign();
        const std::vector<LayerDescription> layers = std::exchange(design.own.layers, {});
        if (!indexNamedInAnyCase(design.own.effects, "split")) {
            design.own.effects.push_back(blank.own.effects.front());
            design.settings.push_back(blank.settings.front());
        }
        design.settings.insert(design.settings.end(), blank.settings.begin() + 1, blank.settings.end());

        const Look before = design.own;
        design.own.layers = layers;
        Look joined{.macros = blank.own.macros};
        moveNewPartsInto(joined, design, before, kRestingMacros);
        addParts(design.own, joined);
        design.own.macros = joined.macros;
        SetWithValues playable = design;
        playable.playlists = set.playlists;
        followTargets(design.own.macros, runningPartsOf(playable).store());
    }
    addOwnLook(set, std::move(design), name);
}

}  // namespace

void apply(SetWithValues& set, const NewLook& wish) {
    if (const std::string problem = labelProblem(wish.name); !problem.empty()) throw Refusal(problem);
    keepWayBack(set);
    if (wish.copiesPicture) return addCopiedLook(set, designOfPicture(set), wish.name);
    addBlankLook(set, wish.name);
}

void apply(SetWithValues& set, const SetLookKeeping& choice) {
    set.looks[requireNamed(set.looks, "look", choice.name)].keepsChanges = choice.keepsChanges;
}

void apply(SetWithValues& set, const RemoveLook& removal) {
    const std::size_t index = requireNamed(set.looks, "look", removal.name);
    if (set.playingLook() == removal.name) throw Refusal("it is playing; recall another scene first");
    const Look look = set.looks[index];
    for (const SceneDescription& scene : std::vector(set.scenes)) {
        if (sameName(lookNamedIn(scene).value_or(""), look.name)) apply(set, RemoveScene{scene.name});
    }
    set.looks.erase(set.looks.begin() + static_cast<std::ptrdiff_t>(index));
    for (const LayerDescription& layer : look.layers)
        forgetAddresses(set, Address::prefixOf(Section::Layer, layer.name));
    for (const ModulatorDescription& modulator : look.modulators)
        forgetAddresses(set, Address::prefixOf(Section::Modulator, modulator.name));
    for (const ShaderUse& effect : look.effects) {
        if (!indexNamed(allParts(set).effects, effect.name))
            forgetAddresses(set, ShaderPlace::ofEffect("", effect.name).prefix);
    }
}

}  // namespace pvj::edits
