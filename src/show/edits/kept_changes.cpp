#include "show/edits/kept_changes.hpp"

#include <cmath>
#include <set>

#include "show/deck/whole_scenes.hpp"
#include "show/look/running_parts.hpp"
#include "show/set/variations.hpp"

namespace pvj {
namespace {

double roundedAsInFile(double number) {
    return std::get<double>(asWritten(number));
}

/// How far a target may lie from what its macro gives, and still count as set by the macro. A file rounds the macro's
/// position to a millionth, and a wide range magnifies that.
double slackOf(const MacroTarget& target) {
    const double middle = target.valueAt(0.5);
    const double steepest = 2 * std::max(std::abs(middle - target.range.low), std::abs(target.range.high - middle));
    return 1e-5 + steepest * 1e-6;
}

/// Shifts the target's range until the macro gives `value` at `position`. Where a limit stops the shift, the half of
/// the range in which the macro stands becomes flat.
void shiftTarget(MacroTarget& target, double position, double value, Range limits) {
    constexpr double kSlack = 1e-5;
    const double shift = value - target.valueAt(position);
    double middle = target.valueAt(0.5);
    for (double* point : {&target.range.low, &middle, &target.range.high})
        *point = roundedAsInFile(limits.clamp(*point + shift));
    target.middle = middle;
    if (std::abs(target.valueAt(position) - value) < kSlack) return;
    target.middle = roundedAsInFile(value);
    (position < 0.5 ? target.range.low : target.range.high) = *target.middle;
}

/// The values of one new part.
void copyValuesInto(Look& look, const SetWithValues& set, const std::string& prefix) {
    std::map<std::string, Value> latest;
    for (const Setting& setting : set.settings) {
        if (setting.address.starts_with(prefix)) latest[setting.address] = asWritten(setting.value);
    }
    std::vector<Setting> values = *look.values;
    for (const auto& [address, value] : latest) {
        const ParamSpec* spec = Schema::withoutSet().explain(address).spec;
        if (spec != nullptr && isPartOfLook(*spec) && !spec->has(Trait::MovesByItself))
            values.push_back({address, value});
    }
    look.values = std::move(values);
}

/// Puts one new layer under the look's usual macros.
class MacroJoiner {
public:
    MacroJoiner(Look& look, SetWithValues& set, const MacroPositions& positions, std::string layer)
        : look_(look), set_(set), positions_(positions), layer_(std::move(layer)) {}

    void join() {
        addPulse();
        add(UsualMacro::Glow, "glow", {0, now("glow") + 1.5});
        add(UsualMacro::Chaos, "wobble", {0, now("wobble") + 0.8});
        add(UsualMacro::Chaos, "drift", {0, now("drift") + 1.5});
        add(UsualMacro::Colour, "hue", {now("hue") - 180, now("hue") + 180});
        add(UsualMacro::Size, "scale", {now("scale") * 0.5, now("scale") * 1.6});
    }

private:
    /// Null if the look uses that macro for something else, or it is full.
    MacroDescription* macroFor(UsualMacro which) {
        MacroDescription& macro = look_.macros.at(static_cast<std::size_t>(which));
        const bool fits =
            sameName(macro.name, nameOf(which, kUsualMacroNames)) && macro.targets.size() < kMaxMacroTargets;
        return fits ? &macro : nullptr;
    }

    double now(LayerKey key) const {
        const std::optional<Value> value = valueIn(set_.settings, Address::ofLayer(layer_, key).text());
        const auto* number = value ? std::get_if<double>(&*value) : nullptr;
        return number != nullptr ? *number : kLayerTable[key.index].defaultNumber;
    }

    void add(UsualMacro which, LayerKey key, Range range) {
        MacroDescription* macro = macroFor(which);
        if (macro == nullptr) return;
        const Range limits = kLayerTable[key.index].limits;
        MacroTarget target{.address = Address::ofLayer(layer_, key).text(), .range = range, .middle = now(key)};
        shiftTarget(target, positions_.at(static_cast<std::size_t>(which)), now(key), limits);
        macro->targets.push_back(std::move(target));
    }

    /// Energy is how much brighter the layer gets on each beat.
    void addPulse() {
        const std::vector<ModulatorDescription> all = allParts(set_).modulators;
        MacroDescription* macro = macroFor(UsualMacro::Energy);
        if (macro == nullptr || all.size() >= kMaxModulators) return;
        const std::string name = freshName(all, layer_ + "-pulse");
        set_.own.modulators.push_back(
            {.name = name, .targets = {Address::ofLayer(layer_, "brightness").text()}, .place = nextPlace(all)});

        const MacroTarget depth{
            .address = Address::ofModulator(name, "depth").text(), .range = {0, 0.35}, .middle = 0.12};
        macro->targets.push_back(depth);
        set_.settings.push_back({depth.address, depth.valueAt(positions_.front())});
        set_.settings.push_back({Address::ofModulator(name, "shape").text(), "envelope"});
        set_.settings.push_back({Address::ofModulator(name, "unit").text(), "beats"});
    }

    Look& look_;
    SetWithValues& set_;
    const MacroPositions& positions_;
    std::string layer_;
};

/// Takes the parts for which `moves` says so out of the list, and returns them.
template <typename Part, typename Moves>
std::vector<Part> takeOut(std::vector<Part>& parts, const Moves& moves) {
    std::vector<Part> taken;
    std::vector<Part> left;
    for (const Part& part : parts) (moves(part) ? taken : left).push_back(part);
    parts = std::move(left);
    return taken;
}

std::set<ParamId> targetsOf(const MacroList& macros, const ParameterStore& store) {
    std::set<ParamId> ids;
    for (const MacroDescription& macro : macros) {
        for (const MacroTarget& target : macro.targets) {
            if (const std::optional<Target> found = store.resolve(target.address)) ids.insert(found->id);
        }
    }
    return ids;
}

/// Whether the look's `values` say where that parameter starts.
bool isSetByLook(const Look& look, const Address& address) {
    if (address.section != Section::Global) return look.owns(address);
    if (!address.isOfShader()) return true;
    const std::string prefix = address.shaderPrefix();
    const auto isThatEffect = [&prefix](const ShaderUse& effect) {
        return ShaderPlace::ofEffect("", effect.name).prefix == prefix;
    };
    return std::ranges::any_of(look.effects, isThatEffect) || valueIn(*look.values, prefix + std::string(kMixName));
}

/// The parameters that stand where the variation has put them. One that has been set by hand stops varying, or the
/// next variation would take that work away.
std::set<ParamId> keepVarying(Look& look, const ParameterStore& store) {
    std::set<ParamId> varying;
    const auto variation = static_cast<std::int64_t>(store.number("/master/variation"));
    for (const Command& command : commandsFor(settingsOfVariation(look, variation, store), store)) {
        const auto rounded = [&](const Value& value) { return store.coerce(command.target, asWritten(value)); };
        if (rounded(command.value) == rounded(store.portable(command.target))) varying.insert(command.target.id);
    }
    changeVariedValues(look, [&](Variable::Choice& choice) {
        std::erase_if(choice, [&](const VariedValue& varied) {
            const std::optional<Target> target = store.resolve(varied.address);
            return target && !varying.contains(target->id);
        });
    });
    return varying;
}

}  // namespace

MacroPositions macroPositionsOf(const SetWithValues& set) {
    MacroPositions positions{};
    for (std::size_t index = 0; index < kMacroCount; ++index) {
        const Value value = valueIn(set.settings, kGlobalTable[kFirstMacro + index].name).value_or(0.0);
        if (const auto* number = std::get_if<double>(&value)) positions.at(index) = *number;
    }
    return positions;
}

Look* lookThatKeepsChanges(SetWithValues& set) {
    const std::optional<std::size_t> index = indexNamed(set.looks, set.playingLook());
    return index && set.looks[*index].keepsChanges ? &set.looks[*index] : nullptr;
}

void moveNewPartsInto(Look& look, SetWithValues& set, const Look& before, const MacroPositions& positions) {
    const auto isNewLayer = [&](const LayerDescription& layer) {
        const bool isOverlay = valueIn(set.settings, Address::ofLayer(layer.name, "overlay").text()) == Value(1.0);
        return !isOverlay && std::ranges::count(before.layers, layer.identity, &LayerDescription::identity) == 0;
    };
    for (const LayerDescription& layer : takeOut(set.own.layers, isNewLayer)) {
        look.layers.push_back(layer);
        MacroJoiner(look, set, positions, layer.name).join();
        copyValuesInto(look, set, Address::prefixOf(Section::Layer, layer.name));
    }

    const auto isNewEffect = [&before](const ShaderUse& effect) { return !indexNamed(before.effects, effect.name); };
    for (const ShaderUse& effect : takeOut(set.own.effects, isNewEffect)) {
        look.effects.push_back(effect);
        std::vector<Setting> values = *look.values;
        values.push_back({ShaderPlace::ofEffect("", effect.name).addressOfMix(), 1.0});
        look.values = std::move(values);
    }

    // One that moves a part of the set's own has to go on in the other looks.
    const auto isNewModulator = [&](const ModulatorDescription& modulator) {
        const auto isOfLook = [&look](const std::string& target) { return isSetByLook(look, Address::parse(target)); };
        return !indexNamed(before.modulators, modulator.name) && std::ranges::all_of(modulator.targets, isOfLook);
    };
    for (const ModulatorDescription& modulator : takeOut(set.own.modulators, isNewModulator)) {
        look.modulators.push_back(modulator);
        copyValuesInto(look, set, Address::prefixOf(Section::Modulator, modulator.name));
    }
}

// Two macros may share a target. Its value has been set by hand only if neither of them gives that value.
void followTargets(MacroList& macros, const ParameterStore& store) {
    const auto forEachTarget = [&](const auto& visit) {
        for (std::size_t index = 0; index < kMacroCount; ++index) {
            for (MacroTarget& target : macros.at(index).targets) {
                if (const std::optional<Target> found = store.resolve(target.address))
                    visit(target, *found, store.number(Target{kFirstMacro + index}));
            }
        }
    };
    std::set<ParamId> setByMacro;
    forEachTarget([&](const MacroTarget& target, Target found, double position) {
        const Value given = store.coerce(found, target.valueAt(position)).value_or(0.0);
        const auto* number = std::get_if<double>(&given);
        if (number == nullptr || std::abs(*number - store.number(found)) < slackOf(target)) setByMacro.insert(found.id);
    });
    forEachTarget([&](MacroTarget& target, Target found, double position) {
        if (!setByMacro.contains(found.id))
            shiftTarget(target, position, store.number(found), store.spec(found).limits);
    });
}

// The macros, their targets and what varies keep the entries that they have, so that playing a macro or a variation
// changes nothing in the look.
void keepValuesInLook(SetWithValues& set) {
    Look* look = lookThatKeepsChanges(set);
    if (look == nullptr) return;
    const RunningParts parts = runningPartsOf(set);
    const ParameterStore& store = parts.store();
    std::set<ParamId> targets = keepVarying(*look, store);
    followTargets(look->macros, store);
    targets.merge(targetsOf(look->macros, store));

    // A shader that cannot be read has no inputs for now, and must find its values again.
    std::vector<Setting> values;
    std::ranges::copy_if(*look->values, std::back_inserter(values),
                         [&store](const Setting& setting) { return !store.resolve(setting.address); });
    for (ParamId id = 0; id < store.size(); ++id) {
        const ParamSpec& spec = *store[id].spec;
        if (!isPartOfLook(spec) || spec.has(Trait::OfShow) || spec.has(Trait::MovesByItself) ||
            spec.has(Trait::OutlastsLook) || id == kLookName)
            continue;
        const std::string address = store.address({id});
        if (!isSetByLook(*look, Address::parse(address))) continue;

        // A look switches off the master effects that it gives no mix for.
        const bool isMix = spec.has(Trait::OfShader) && spec.name == kMixName;
        if (isMacro(id) || targets.contains(id)) {
            if (const std::optional<Value> kept = valueIn(*look->values, address)) values.push_back({address, *kept});
        } else if (isMix || !store.isAtDefault(id)) {
            values.push_back({address, asWritten(store.portable({id}))});
        }
    }
    if (values != *look->values) look->values = std::move(values);
}

bool isOwnSceneOf(const SceneDescription& scene, const std::string& look) {
    return scene.values->size() == 1 && sameName(lookNamedIn(scene).value_or(""), look);
}

}  // namespace pvj
