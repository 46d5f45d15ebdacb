#include "export/parameter_reference.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "params/param_table.hpp"
#include "params/value.hpp"

namespace pvj {
namespace {

std::string rangeText(Range range) {
    return fmt::format("{:g} to {:g}", range.low, range.high);
}

std::string referenceTable(const ParamTable& table, const std::string& prefix) {
    std::string text = "| Address | Default | Knob range | Limits | Meaning |\n|---|---|---|---|---|\n";
    for (const ParamSpec& spec : table.specs()) {
        const bool isNumber = !spec.readOnly() && (spec.kind == Kind::Number || spec.kind == Kind::Integer);
        std::string start = defaultText(spec);
        if (spec.kind == Kind::Text && start.empty()) start = "empty text";
        if (spec.role == Role::Action) start = "action";
        if (spec.readOnly()) start = "read only";
        const bool hasKnob = isNumber && spec.knob.low != spec.knob.high;
        const std::string knob = hasKnob ? rangeText(spec.knob) : join(spec.choices, ", ");
        const std::string limits = isNumber ? rangeText(spec.limits) : "";
        text += fmt::format("| `{}{}` | {} | {} | {} | {} |\n", prefix, spec.name, start, knob, limits, spec.help);
    }
    return text;
}

}  // namespace

std::string parameterReference() {
    return "# Parameters\n\nWritten by `portalvj export reference --out docs/parameters.md`.\n"
           "The last part of an address is its key in a set file. Controls such as `/cue/on` and `/bank` have no key.\n"
           "A control moves through the knob range unless its binding has a `range`.\n"
           "Past the limits a file is wrong and OSC is clamped.\n"
           "\n## Layers\n\n"
           "`/slot/<n>/...` (the [n-th layer that plays](bindings.md#addresses)) and `/selected/...` "
           "stand for the same.\n"
           "A colour also has `/r`, `/g`, `/b`, `/a`, `/hue`, `/saturation` and `/value`, each from 0 to 1.\n"
           "The addresses of effects and of shaders' inputs are in [Shaders](shaders.md#inputs).\n\n" +
           referenceTable(ParamTable::layer(), "/layer/<name>/") + "\n## The whole show\n\n" +
           referenceTable(ParamTable::globals(), "") +
           "\n## Modulators, scenes, acts and titles\n\nA number from 1 can stand for the name.\n\n" +
           referenceTable(ParamTable::modulator(), "/mod/<name>/") + "\n" +
           referenceTable(ParamTable::scene(), "/scene/<name>/") + "\n" +
           referenceTable(ParamTable::act(), "/act/<name>/") + "\n" +
           referenceTable(ParamTable::title(), "/title/<name>/") +
           "\n## The rack\n\nAn effect's inputs stand beside these.\n\n" +
           referenceTable(ParamTable::rack(), "/rack/<name>/");
}

}  // namespace pvj
