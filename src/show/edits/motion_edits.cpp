#include "show/edits/each_edit.hpp"

namespace pvj::edits {

void apply(SetWithValues& set, const AddModulator& addition) {
    const std::shared_ptr<const Schema> schema = schemaOf(set);
    const std::optional<ParamId> target = schema->findExact(addition.target);
    if (!target || !canBeModulated(schema->spec(*target)))
        throw Refusal(addition.target + " is no number that can move");
    const std::vector<ModulatorDescription> all = allParts(set).modulators;
    requireRoom(all.size() + 1, kMaxModulators, "modulators");
    const ParamSpec& shapes = ParamTable::modulator().specs()[ModulatorKey("shape").index];
    const std::string& shape = shapes.choices[static_cast<std::size_t>(addition.shape)];
    const std::string caption = captionOf(schema->spec(*target));
    const std::string name = freshName(all, caption + "_" + shape);
    set.own.modulators.push_back({.name = name, .targets = {addition.target}, .place = nextPlace(all)});
    const char* unit = addition.shape == ModulatorShape::Envelope ? "beats" : "bars";
    set.settings.push_back({Address::ofModulator(name, "shape").text(), shape});
    set.settings.push_back({Address::ofModulator(name, "depth").text(), addition.depth});
    set.settings.push_back({Address::ofModulator(name, "unit").text(), unit});
}

void apply(SetWithValues& set, const RemoveModulator& removal) {
    requireNamed(allParts(set).modulators, "modulator", removal.name);
    const auto hasName = [&removal](const ModulatorDescription& modulator) { return modulator.name == removal.name; };
    forEachLook(set, [&hasName](Look& look) { std::erase_if(look.modulators, hasName); });
    forgetAddresses(set, Address::prefixOf(Section::Modulator, removal.name));
}

void apply(SetWithValues& set, const SetMacro& choice) {
    const std::shared_ptr<const Schema> schema = schemaOf(set);
    MacroDescription macro = choice.macro;
    std::erase_if(macro.targets, [&schema](const MacroTarget& target) {
        const ParamSpec* spec = schema->explain(target.address).spec;
        return spec == nullptr || !target.liesWithin(spec->limits);
    });
    requireRoom(choice.index + 1, kMacroCount, "macros");
    requireRoom(macro.targets.size(), kMaxMacroTargets, "targets in a macro");
    const std::optional<std::size_t> playing = indexNamed(set.looks, set.playingLook());
    const bool isOfLook =
        playing && (set.looks[*playing].keepsChanges || !set.looks[*playing].macros[choice.index].targets.empty());
    (isOfLook ? set.looks[*playing] : set.own).macros[choice.index] = std::move(macro);
}

}  // namespace pvj::edits
