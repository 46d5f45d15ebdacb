#include "show/edits/addresses.hpp"

#include "base/text.hpp"
#include "show/set/variations.hpp"

namespace pvj {

void forgetAddresses(SetWithValues& set, const std::string& prefix) {
    const auto isItsAddress = [start = foldCase(prefix)](const std::string& text) {
        return foldCase(text).starts_with(start);
    };
    const auto isItsSetting = [&](const Setting& setting) { return isItsAddress(setting.address); };
    const auto forgetIn = [&](Shared<std::vector<Setting>>& shared) {
        std::vector<Setting> values = *shared;
        if (std::erase_if(values, isItsSetting) > 0) shared = std::move(values);
    };
    std::erase_if(set.settings, isItsSetting);
    for (SceneDescription& scene : set.scenes) {
        if (!scene.stored) forgetIn(scene.values);
    }
    std::vector<std::string> idle;
    forEachLook(set, [&](Look& look) {
        forgetIn(look.values);
        changeVariedValues(look, [&](Variable::Choice& choice) {
            std::erase_if(choice, [&](const VariedValue& varied) { return isItsAddress(varied.address); });
        });
        for (MacroDescription& macro : look.macros)
            std::erase_if(macro.targets, [&](const MacroTarget& target) { return isItsAddress(target.address); });
        for (ModulatorDescription& modulator : look.modulators) {
            const bool lostTarget = std::erase_if(modulator.targets, isItsAddress) > 0;
            if (lostTarget && modulator.targets.empty()) idle.push_back(modulator.name);
        }
        std::erase_if(look.modulators, [&idle](const auto& one) { return std::ranges::count(idle, one.name) > 0; });
    });
    for (const std::string& modulator : idle) forgetAddresses(set, Address::prefixOf(Section::Modulator, modulator));
}

void renamePart(SetWithValues& set, Section section, const std::string& from, const std::string& to) {
    const auto rename = [&](std::string& address) { address = withOwnerRenamed(address, section, from, to); };
    // Stored scenes may still hold the values of a removed layer that had the new name. An address must not stand
    // twice.
    const auto isLeftOver = [&](const std::string& address) {
        return !sameName(from, to) && Address::parse(address).belongsTo(section, to);
    };
    const auto renameValues = [&](Shared<std::vector<Setting>>& shared) {
        std::vector<Setting> values = *shared;
        std::erase_if(values, [&](const Setting& setting) { return isLeftOver(setting.address); });
        for (Setting& setting : values) rename(setting.address);
        if (values != *shared) shared = std::move(values);
    };
    for (Setting& setting : set.settings) rename(setting.address);
    for (SceneDescription& scene : set.scenes) {
        renameValues(scene.values);
        if (section != Section::Layer) continue;
        auto picture = scene.pictures.extract(from);
        std::erase_if(scene.pictures, [&to](const auto& other) { return sameName(other.first, to); });
        if (picture) scene.pictures[to] = picture.mapped();
    }
    forEachLook(set, [&](Look& look) {
        const auto renameIn = [&](auto& parts) {
            if (const std::optional<std::size_t> index = indexNamed(parts, from)) parts[*index].name = to;
        };
        section == Section::Layer ? renameIn(look.layers) : renameIn(look.modulators);
        // A label spells the old name, and a file would hold the layer under that.
        const std::optional<std::size_t> layer = section == Section::Layer ? indexNamed(look.layers, to) : std::nullopt;
        if (layer && from != to) look.layers[*layer].label.clear();
        renameValues(look.values);
        changeVariedValues(look, [&](Variable::Choice& choice) {
            std::erase_if(choice, [&](const VariedValue& varied) { return isLeftOver(varied.address); });
            for (VariedValue& varied : choice) rename(varied.address);
        });
        for (ModulatorDescription& modulator : look.modulators) std::ranges::for_each(modulator.targets, rename);
        for (MacroDescription& macro : look.macros) {
            std::erase_if(macro.targets, [&](const MacroTarget& target) { return isLeftOver(target.address); });
            for (MacroTarget& target : macro.targets) rename(target.address);
        }
    });
}

std::vector<std::pair<std::string, std::string>> renamedLayers(const Set& before, const Set& after) {
    std::map<std::uint64_t, std::string> names;
    std::set<std::string> taken;
    forEachLook(before, [&](const Look& look) {
        for (const LayerDescription& layer : look.layers) taken.insert(names[layer.identity] = layer.name);
    });
    std::vector<std::pair<std::string, std::string>> renames;
    forEachLook(after, [&](const Look& look) {
        for (const LayerDescription& layer : look.layers) {
            const auto old = names.find(layer.identity);
            if (old != names.end() && !taken.contains(layer.name)) renames.emplace_back(old->second, layer.name);
        }
    });
    return renames;
}

}  // namespace pvj
