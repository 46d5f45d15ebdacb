#include "base/text.hpp"
#include "show/edits/each_edit.hpp"

namespace pvj::edits {

void forgetAddresses(ShowDescription& show, const std::string& prefix) {
    const auto isItsAddress = [start = foldCase(prefix)](const std::string& text) {
        return foldCase(text).starts_with(start);
    };
    const auto isItsSetting = [&](const Setting& setting) { return isItsAddress(setting.address); };
    std::erase_if(show.settings, isItsSetting);
    for (SceneDescription& scene : show.scenes) {
        if (scene.stored) continue;
        std::vector<Setting> values = *scene.values;
        if (std::erase_if(values, isItsSetting) > 0) scene.values = std::move(values);
    }
    for (NamedLook& look : show.looks) {
        std::vector<Setting> values = *look.values;
        if (std::erase_if(values, isItsSetting) > 0) look.values = std::move(values);
    }
    forEachMacro(show, [&](MacroDescription& macro) {
        std::erase_if(macro.targets, [&](const MacroTarget& target) { return isItsAddress(target.address); });
    });
    std::vector<std::string> idle;
    for (ModulatorDescription& modulator : show.modulators) {
        const bool lostTarget = std::erase_if(modulator.targets, isItsAddress) > 0;
        if (lostTarget && modulator.targets.empty()) idle.push_back(modulator.name);
    }
    for (const std::string& modulator : idle) apply(show, RemoveModulator{modulator});
}

void forgetOwner(ShowDescription& show, Section section, const std::string& name) {
    forgetAddresses(show, Address::prefixOf(section, name));
}

void renameOwner(ShowDescription& show, Section section, const std::string& from, const std::string& to) {
    const auto rename = [&](std::string& address) { address = withOwnerRenamed(address, section, from, to); };
    // Stored scenes may still hold the values of a removed one that had the new name. An address must not stand twice.
    const auto isLeftOver = [&](const std::string& address) {
        return !sameName(from, to) && Address::parse(address).belongsTo(section, to);
    };
    for (Setting& setting : show.settings) rename(setting.address);
    const auto renameValues = [&](Shared<std::vector<Setting>>& shared) {
        std::vector<Setting> values = *shared;
        std::erase_if(values, [&](const Setting& setting) { return isLeftOver(setting.address); });
        for (Setting& setting : values) rename(setting.address);
        if (values != *shared) shared = std::move(values);
    };
    for (SceneDescription& scene : show.scenes) renameValues(scene.values);
    for (NamedLook& look : show.looks) renameValues(look.values);
    for (ModulatorDescription& modulator : show.modulators) std::ranges::for_each(modulator.targets, rename);
    forEachMacro(show, [&](MacroDescription& macro) {
        std::erase_if(macro.targets, [&](const MacroTarget& target) { return isLeftOver(target.address); });
        for (MacroTarget& target : macro.targets) rename(target.address);
    });
}

}  // namespace pvj::edits
