#include "base/named.hpp"
#include "show/edits/each_edit.hpp"

namespace pvj::edits {

void apply(ShowDescription& show, const AddModulator& addition) {
    const std::shared_ptr<const Schema> schema = schemaOf(show);
    const std::optional<ParamId> target = schema->findExact(addition.target);
    if (!target || !canBeModulated(schema->spec(*target)) || show.modulators.size() >= kMaxModulators) return;
    const ParamSpec& shapes = ParamTable::modulator().specs()[ModulatorKey("shape").index];
    const std::string& shape = shapes.choices[static_cast<std::size_t>(addition.shape)];
    const std::string caption = captionOf(schema->spec(*target));
    const std::string name = freshName(show.modulators, caption + "_" + shape);
    show.modulators.push_back({.name = name, .targets = {addition.target}});
    const char* unit = addition.shape == ModulatorShape::Envelope ? "beats" : "bars";
    show.settings.push_back({Address::ofModulator(name, "shape").text(), shape});
    show.settings.push_back({Address::ofModulator(name, "depth").text(), addition.depth});
    show.settings.push_back({Address::ofModulator(name, "unit").text(), unit});
}

void apply(ShowDescription& show, const RemoveModulator& removal) {
    const auto hasName = [&removal](const ModulatorDescription& modulator) { return modulator.name == removal.name; };
    if (std::erase_if(show.modulators, hasName) > 0) forgetOwner(show, Section::Modulator, removal.name);
}

void apply(ShowDescription& show, const SetMacro& choice) {
    const std::shared_ptr<const Schema> schema = schemaOf(show);
    MacroDescription macro = choice.macro;
    std::erase_if(macro.targets, [&schema](const MacroTarget& target) {
        const ParamSpec* spec = schema->explain(target.address).spec;
        return spec == nullptr || !target.liesWithin(spec->limits);
    });
    if (choice.index >= kMacroCount || macro.targets.size() > kMaxMacroTargets) return;
    const std::optional<std::size_t> look = indexNamed(show.looks, choice.look);
    (look ? show.looks[*look].macros : show.macros)[choice.index] = std::move(macro);
}

}  // namespace pvj::edits
