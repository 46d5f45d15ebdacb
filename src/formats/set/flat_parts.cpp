#include "formats/set/flat_parts.hpp"

#include "base/text.hpp"
#include "show/deck/whole_scenes.hpp"

namespace pvj {
namespace {

template <typename Part>
void moveIntoLooks(Set& set, std::vector<Part> Look::*kind, const std::map<std::string, std::string>& lookOfPart) {
    std::erase_if(set.own.*kind, [&](const Part& part) {
        const auto named = lookOfPart.find(part.name);
        const auto look = named != lookOfPart.end() ? indexNamedInAnyCase(set.looks, named->second) : std::nullopt;
        if (look) (set.looks[*look].*kind).push_back(part);
        return look.has_value();
    });
    for (Look& look : set.looks) std::ranges::stable_sort(look.*kind, {}, &Part::place);
}

bool isPlayedOutsideItsLooks(const ShaderUse& effect, const SetWithValues& set, std::vector<std::string> addresses) {
    const ShaderPlace place = ShaderPlace::ofEffect("", effect.name);
    const std::string mix = place.addressOfMix();
    const auto lacksIt = [&](const std::string& name) {
        const Look* look = set.lookNamed(name);
        return look == nullptr || !valueIn(*look->values, mix);
    };
    const auto switchesItOn = [&](const SceneDescription& scene) {
        const auto isOn = [&mix](const Setting& setting) {
            return setting.value != Value(0.0) && sameName(setting.address, mix);
        };
        return std::ranges::any_of(*scene.values, isOn) && lacksIt(lookOfScene(scene, set, ""));
    };
    const bool startsOn = indexNamed(set.own.effects, effect.name) && valueIn(set.settings, mix) != Value(0.0);
    if ((startsOn && lacksIt(set.playingLook())) || std::ranges::any_of(set.scenes, switchesItOn)) return true;

    for (const ModulatorDescription& modulator : set.own.modulators)
        std::ranges::copy(modulator.targets, std::back_inserter(addresses));
    for (const MacroDescription& macro : set.own.macros) {
        for (const MacroTarget& target : macro.targets) addresses.push_back(target.address);
    }
    return std::ranges::any_of(addresses, [prefix = foldCase(place.prefix)](const std::string& address) {
        return foldCase(address).starts_with(prefix);
    });
}

}  // namespace

void movePartsIntoLooks(Set& set, const LooksOfParts& looks) {
    moveIntoLooks(set, &Look::layers, looks.layers);
    moveIntoLooks(set, &Look::modulators, looks.modulators);
}

void shareOutEffects(SetWithValues& set, const std::vector<std::string>& boundAddresses) {
    const SetWithValues before = set;
    forEachLook(set, [](Look& look) { look.effects.clear(); });
    for (const ShaderUse& effect : allParts(before).effects) {
        const std::string mix = ShaderPlace::ofEffect("", effect.name).addressOfMix();
        const auto setsIt = [&mix](const Look& look) { return valueIn(*look.values, mix).has_value(); };
        if (std::ranges::any_of(set.looks, setsIt) && !isPlayedOutsideItsLooks(effect, before, boundAddresses)) {
            for (Look& look : set.looks) {
                if (setsIt(look)) look.effects.push_back(effect);
            }
            continue;
        }
        set.own.effects.push_back(effect);
        if (!indexNamed(before.own.effects, effect.name)) set.settings.insert(set.settings.begin(), {mix, 0.0});
    }
}

}  // namespace pvj
