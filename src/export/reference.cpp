#include "export/reference.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "formats/mapping/bindings.hpp"
#include "formats/set/set_file.hpp"
#include "input/keys.hpp"
#include "params/global_table.hpp"
#include "params/layer_table.hpp"
#include "params/modulator_table.hpp"

namespace pvj {
namespace {

using Members = std::vector<std::pair<std::string, std::string>>;

std::string inQuotes(std::string_view text) {
    std::string json = "\"";
    for (const char letter : text)
        json += letter == '"' || letter == '\\' ? std::string{'\\', letter} : std::string{letter};
    return json + "\"";
}

std::string membersJson(const Members& members) {
    std::vector<std::string> lines;
    for (const auto& [key, json] : members) lines.push_back(inQuotes(key) + ": " + json);
    return "{\n" + join(lines, ",\n") + "\n}";
}

std::string objectOf(const Members& properties) {
    return R"({"type": "object", "additionalProperties": false, "properties": )" + membersJson(properties) + "}";
}
std::string listOf(const std::string& item) {
    return R"({"type": "array", "items": )" + item + "}";
}
std::string namedOf(const std::string& item) {
    return R"({"type": "object", "additionalProperties": )" + item + "}";
}
std::string oneOrMore(const std::string& item) {
    return R"({"anyOf": [)" + item + ", " + listOf(item) + "]}";
}
std::string typed(std::string_view type) {
    return fmt::format(R"({{"type": "{}"}})", type);
}

std::string wordsJson(std::vector<std::string> words) {
    for (std::string& word : words) word = inQuotes(word);
    return "[" + join(words, ", ") + "]";
}

std::string oneOf(std::string_view names) {
    return R"({"enum": )" + wordsJson(split(names, ' ')) + "}";
}

std::string schemaOf(const Spec& spec) {
    std::string rule = R"("type": "string")";
    if (spec.kind == Kind::Switch) rule = fmt::format(R"("type": "boolean", "default": {})", spec.defaultNumber != 0);
    if (spec.kind == Kind::Choice && !spec.choices.empty()) rule = R"("enum": )" + wordsJson(fixedChoices(spec));
    if (spec.kind == Kind::Color) rule += R"(, "pattern": "^#([0-9a-fA-F]{3}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})$")";
    if (spec.kind == Kind::Number || spec.kind == Kind::Integer) {
        const bool takesText = !spec.unit.empty() || spec.name == "aspect";
        rule = fmt::format(R"("type": ["{}"{}], "minimum": {}, "maximum": {})",
                           spec.kind == Kind::Number ? "number" : "integer", takesText ? R"(, "string")" : "",
                           spec.limits.low, spec.limits.high);
        if (spec.limits.contains(spec.defaultNumber)) rule += fmt::format(R"(, "default": {})", spec.defaultNumber);
    }
    return fmt::format(R"({{"description": {}, {}}})", inQuotes(spec.help), rule);
}

std::string tableSchema(std::span<const Spec> table, const std::string& prefix, Members members) {
    for (const Spec& spec : table) {
        if (isWritable(spec) && spec.name.starts_with(prefix))
            members.emplace_back(spec.name.substr(prefix.size()), schemaOf(spec));
    }
    return objectOf(members);
}

std::string bindingSchema() {
    std::vector<std::string> addresses;
    for (const Spec& spec : kGlobalTable) {
        if (!spec.readOnly()) addresses.emplace_back(spec.name);
    }
    for (const Spec& spec : kLayerTable) {
        if (!spec.readOnly()) addresses.push_back("/selected/" + std::string(spec.name));
    }
    const Members known{
        {"to", oneOrMore(R"({"type": "string", "pattern": "^/", "examples": )" + wordsJson(addresses) + "}")},
        {"key", R"({"examples": )" + wordsJson(keyNames()) + "}"},
        {"mode", oneOf(kModeNames)},
        {"takeover", oneOf(kTakeoverNames)},
        {"encoder", oneOf(kEncoderNames)},
        {"channel", R"({"type": "integer", "minimum": 1, "maximum": 16})"},
        {"range", listOf(typed("number"))},
        {"from", listOf(typed("number"))},
        {"when", objectOf({{"shift", typed("boolean")}, {"bank", typed("integer")}})}};
    Members members;
    for (const std::string& key : bindingKeys()) {
        const auto found = std::ranges::find(known, key, &Members::value_type::first);
        members.emplace_back(key, found != known.end() ? found->second : "{}");
    }
    return objectOf(members);
}

std::string referenceTable(std::span<const Spec> table, const std::string& prefix) {
    std::string text = "| Address | Default | Knob range | Limits | Meaning |\n|---|---|---|---|---|\n";
    for (const Spec& spec : table) {
        const bool isNumber = !spec.readOnly() && (spec.kind == Kind::Number || spec.kind == Kind::Integer);
        std::string usual = defaultText(spec);
        if (spec.name == "aspect") usual = "auto";
        if (spec.role == Role::Action || spec.readOnly()) usual = spec.readOnly() ? "read only" : "action";
        text += fmt::format("| `{}{}` | {} | {} | {} | {} |\n", prefix, spec.name, usual,
                            isNumber && spec.knob.low != spec.knob.high
                                ? fmt::format("{:g} to {:g}", spec.knob.low, spec.knob.high)
                                : join(fixedChoices(spec), ", "),
                            isNumber ? fmt::format("{:g} to {:g}", spec.limits.low, spec.limits.high) : "", spec.help);
    }
    return text;
}

}  // namespace

std::string jsonSchema() {
    const std::string text = typed("string");
    const std::string duration =
        R"({"type": ["string", "integer"], "examples": ["500ms", "8s", "2min", "4 beats", "8 bars"]})";
    const std::string playlist = objectOf(
        {{"items", oneOrMore(text)}, {"order", oneOf(kPlayOrderNames)}, {"hold", duration}, {"fade", duration}});
    Members members{
        {"version", R"({"const": 1})"},
        {"seed", typed("integer")},
        {"playlists", namedOf(R"({"anyOf": [)" + playlist + ", " + oneOrMore(text) + "]}")},
        {"layers",
         listOf(tableSchema(kLayerTable, "",
                            {{"name", R"({"type": "string", "pattern": "^[^ #*,/?\\[\\]{}]+$"})"}, {"image", text}}))},
        {"modulators", namedOf(tableSchema(kModulatorTable, "",
                                           {{"to", oneOrMore(text)},
                                            {"period", duration},
                                            {"note", typed("integer")},
                                            {"channel", typed("integer")}}))},
        {"scenes",
         namedOf(objectOf({{"fade", duration}, {"quantize", oneOf(kQuantizeNames)}, {"values", typed("object")}}))},
        {"mappings", oneOrMore(text)},
        {"bindings", listOf(bindingSchema())},
        {"device", text},
        {"not_device", text},
        {"on_connect", oneOrMore(text)}};
    for (const std::string& section : globalSections())
        members.emplace_back(section, tableSchema(kGlobalTable, "/" + section + "/", {}));
    return R"({"$schema": "http://json-schema.org/draft-07/schema#", "title": "portalvj set or mapping", )" +
           objectOf(members).substr(1) + "\n";
}

std::string parameterReference() {
    return "# Parameters\n\nWritten by `portalvj export reference --out docs/parameters.md`. The last part of an "
           "address is its key in a set file.\n"
           "A control moves through the knob range unless its binding has a `range`. Past the limits a file is wrong "
           "and OSC is clamped.\n"
           "\n## Layers\n\n`/slot/<n>/...` (the n-th layer in the file) and `/selected/...` stand for the same.\n"
           "A colour also has `/r`, `/g`, `/b`, `/a`, `/hue`, `/saturation` and `/value`, each from 0 to 1.\n\n" +
           referenceTable(kLayerTable, "/layer/<name>/") + "\n## The whole show\n\n" +
           referenceTable(kGlobalTable, "") +
           "\n## Modulators and scenes\n\nA number from 1 can stand for the name.\n\n" +
           referenceTable(kModulatorTable, "/mod/<name>/") + "\n" + referenceTable(kSceneTable, "/scene/<name>/");
}

}  // namespace pvj
