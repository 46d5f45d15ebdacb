#include "export/json_schema.hpp"

#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "formats/mapping/bindings.hpp"
#include "formats/set/table_keys.hpp"
#include "input/keys.hpp"
#include "show/layers/clip_settings.hpp"
#include "show/set/set.hpp"

namespace pvj {
namespace {

using Json = nlohmann::ordered_json;

Json typed(std::string_view type) {
    return {{"type", type}};
}
Json objectOf(const Json& properties) {
    return {{"type", "object"}, {"additionalProperties", false}, {"properties", properties}};
}
Json listOf(const Json& item) {
    return {{"type", "array"}, {"items", item}};
}
/// A map whose keys are the user's own names.
Json namedOf(const Json& item) {
    return {{"type", "object"}, {"additionalProperties", item}};
}
Json eitherOf(const Json& first, const Json& second) {
    return {{"anyOf", Json::array({first, second})}};
}
Json oneOrMore(const Json& item) {
    return eitherOf(item, listOf(item));
}
Json described(Json rule, std::string_view description) {
    rule["description"] = description;
    return rule;
}
Json oneOf(std::string_view names) {
    return {{"enum", split(names, ' ')}};
}

Json ruleFor(const ParamSpec& spec) {
    Json rule{{"description", spec.help}, {"type", "string"}};
    if (spec.kind == Kind::Switch) {
        rule["type"] = "boolean";
        rule["default"] = spec.defaultValue != Value(0.0);
    } else if (spec.kind == Kind::Color) {
        rule["pattern"] = "^#([0-9a-fA-F]{3}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})$";
    } else if (spec.kind == Kind::Choice) {
        if (!spec.choices.empty()) rule["enum"] = spec.choices;
    } else if (spec.kind == Kind::Text) {
        rule["type"] = Json::array({"string", "number"});
    } else {
        rule["type"] = Json::array({spec.kind == Kind::Number ? "number" : "integer"});
        if (!spec.unit.empty() || !spec.automaticWord.empty()) rule["type"].push_back("string");
        rule["minimum"] = spec.limits.low;
        rule["maximum"] = spec.limits.high;
        if (spec.automaticWord.empty()) rule["default"] = std::get<double>(spec.defaultValue);
    }
    return rule;
}

Json objectWithKeys(const std::vector<ParameterKey>& keys, Json properties = Json::object()) {
    for (const ParameterKey& key : keys) properties[key.key] = ruleFor(*key.spec);
    return objectOf(properties);
}

Json bindingRule() {
    std::vector<std::string> addresses;
    for (const ParamSpec& spec : ParamTable::globals().specs()) {
        if (!spec.readOnly()) addresses.push_back(spec.name);
    }
    for (const ParamSpec& spec : ParamTable::layer().specs()) {
        if (!spec.readOnly()) addresses.push_back(Address{.section = Section::Selected, .leaf = spec.name}.text());
    }
    Json properties;
    for (const std::string& key : bindingKeys()) properties[key] = Json::object();
    properties["to"] = oneOrMore({{"type", "string"}, {"pattern", "^/"}, {"examples", addresses}});
    properties["key"] = {{"examples", keyNames()}};
    properties["mode"] = oneOf(kModeNames);
    properties["takeover"] = oneOf(kTakeoverNames);
    properties["encoder"] = oneOf(kEncoderNames);
    properties["channel"] = {{"type", "integer"}, {"minimum", 1}, {"maximum", 16}};
    properties["range"] = listOf(typed("number"));
    properties["from"] = listOf(typed("number"));
    properties["when"] = objectOf({{"shift", typed("boolean")}, {"bank", typed("integer")}});
    return objectOf(properties);
}

Json durationRule() {
    return {{"type", Json::array({"string", "integer"})}, {"examples", {"500ms", "8s", "2min", "4 beats", "8 bars"}}};
}

Json nameRule() {
    return {{"type", "string"}, {"pattern", R"(^[^ #*,/?\[\]{}]+$)"}};
}

/// YAML reads words such as 2026 as a number.
Json wordsRule() {
    return {{"type", Json::array({"string", "number"})}};
}

Json pathOrWordsRule() {
    return eitherOf(typed("string"), objectOf({{"text", wordsRule()}}));
}

Json effectRule() {
    return objectOf(
        {{"name", nameRule()}, {"shader", typed("string")}, {"mix", ruleFor(mixSpec())}, {"inputs", typed("object")}});
}

Json playlistRule() {
    const Json transition =
        eitherOf(typed("string"), objectOf({{"shader", typed("string")}, {"inputs", typed("object")}}));
    Json clip = objectOf({{"file", typed("string")}});
    for (const ParamSpec* spec : clipSettingSpecs()) clip["properties"][spec->name] = ruleFor(*spec);
    const Json item = eitherOf(pathOrWordsRule(), clip);
    const Json playlist = objectOf({{"items", oneOrMore(item)},
                                    {"without", oneOrMore(pathOrWordsRule())},
                                    {"first", oneOrMore(pathOrWordsRule())},
                                    {"subfolders", typed("boolean")},
                                    {"order", oneOf(kPlayOrderNames)},
                                    {"hold", durationRule()},
                                    {"fade", durationRule()},
                                    {"transition", transition}});
    return eitherOf(playlist, eitherOf(typed("string"), listOf(item)));
}

Json rackEffectRule() {
    Json rackEffect = effectRule();
    for (const ParamSpec& spec : ParamTable::rack().specs()) {
        if (isWritable(spec)) rackEffect["properties"][spec.name] = ruleFor(spec);
    }
    return eitherOf(rackEffect, typed("string"));
}

Json savedPicturesRule() {
    return described(
        namedOf(objectOf({{"file", typed("string")}, {"item", typed("integer")}, {"round", typed("integer")}})),
        "By layer, the file on show at the save. It counts unless the layer's `item` is changed");
}

Json paletteRule() {
    Json rule = listOf(ruleFor({.kind = Kind::Color, .help = "From dark to light"}));
    rule["minItems"] = PaletteDescription::kFewestColors;
    rule["maxItems"] = PaletteDescription::kMostColors;
    return rule;
}

Json varyRule() {
    return described(
        namedOf(eitherOf(typed("array"), typed("object"))),
        "By address, [low, high] or a list of choices. By a name, a list of choices that each set several addresses");
}

Json titleRule() {
    const Json title =
        objectOf({{"text", wordsRule()},
                  {"image", typed("string")},
                  {"style", oneOf(kTitleStyleNames)},
                  {"hold", durationRule()},
                  {"font", typed("string")},
                  {"color", ruleFor({.kind = Kind::Color, .help = "Of the letters, or of the style's light"})}});
    return eitherOf(title, wordsRule());
}

}  // namespace

std::string jsonSchema() {
    const Json text = typed("string");
    const Json duration = durationRule();
    const Json name = nameRule();
    const Json owner = described(name, "The look that it belongs to, whose entry in `looks` has its values and macros");
    const Json effects = oneOrMore(eitherOf(effectRule(), text));
    const Json act = objectOf({{"playlist", text},
                               {"title", wordsRule()},
                               {"scenes", oneOrMore(text)},
                               {"energy", listOf(typed("number"))},
                               {"palette", wordsRule()}});
    const Json layer = objectWithKeys(
        keysOfLayer(""), {{"name", text},
                          {"image", text},
                          {"mask", pathOrWordsRule()},
                          {"inputs", typed("object")},
                          {"effects", effects},
                          {"behind", described(objectOf({{"image", text}, {"playlist", text}, {"text", text}}),
                                               "What the layer has and does not show now, for a scene to bring back")},
                          {"look", owner}});
    const Json modulator = objectWithKeys(keysOfModulator(""), {{"to", oneOrMore(text)},
                                                                {"period", duration},
                                                                {"note", typed("integer")},
                                                                {"channel", typed("integer")},
                                                                {"look", owner}});
    const Json energy{{"type", "number"}, {"minimum", 0}, {"maximum", 1}};
    const Json scene =
        objectOf({{"whole", typed("boolean")},
                  {"fade", duration},
                  {"quantize", oneOf(kQuantizeNames)},
                  {"transition", {{"type", "string"}, {"examples", {"morph", "dissolve", "portal"}}}},
                  {"after", {{"type", "string"}, {"examples", {"8 bars", "20s", "clip"}}}},
                  {"then", text},
                  {"color", ruleFor({.kind = Kind::Color, .help = "Of its pad in the panel"})},
                  {"pictures", described(namedOf(text), "By layer. If the playlist lacks the file, `item` counts")},
                  {"energy", energy},
                  {"follows_looks",
                   described(typed("boolean"), "A stored scene that is numbered after the scenes of the set's looks")},
                  {"after_look", described(text, "The last of those looks")},
                  {"values", typed("object")}});
    const Json macro = objectOf({{"name", text},
                                 {"value", ruleFor(ParamTable::globals().specs()[kFirstMacro])},
                                 {"to", namedOf(listOf(typed("number")))}});
    const Json look = objectOf({{"file", text},
                                {"playlist", text},
                                {"energy", energy},
                                {"recall_on_command", typed("boolean")},
                                {"keeps_changes", typed("boolean")},
                                {"effects", described(listOf(name), "The names of its master effects")},
                                {"macros", namedOf(macro)},
                                {"vary", varyRule()},
                                {"values", typed("object")}});

    Json properties{
        {"version", {{"const", 1}}},
        {"seed", typed("integer")},
        {"playlists", namedOf(playlistRule())},
        {"titles", namedOf(titleRule())},
        {"palettes", namedOf(paletteRule())},
        {"vary", varyRule()},
        {"acts", namedOf(eitherOf(act, text))},
        {"rack", oneOrMore(rackEffectRule())},
        {"layers", listOf(layer)},
        {"pictures", savedPicturesRule()},
        {"opens_in", described(wordsRule(), "The scene that was on at the save, if its look keeps changes in another")},
        {"draft_of", described(text, "In a draft, the set in which the work was done")},
        {"modulators", namedOf(modulator)},
        {"macros", namedOf(macro)},
        {"look", objectOf({{"energy", energy}, {"recall_on_command", typed("boolean")}})},
        {"looks", namedOf(eitherOf(text, look))},
        {"scenes", namedOf(scene)},
        {"mappings", oneOrMore(text)},
        {"bindings", listOf(bindingRule())},
        {"device", text},
        {"not_device", text},
        {"channel", {{"type", "integer"}, {"minimum", 1}, {"maximum", 16}}},
        {"on_connect", oneOrMore(text)}};
    for (const std::string& section : globalSections()) properties[section] = objectWithKeys(keysOfSection(section));
    properties["master"]["properties"]["effects"] = effects;
    // It may also be a path.
    Json& mixTransition = properties["mix"]["properties"]["transition"];
    mixTransition.erase("enum");
    mixTransition["examples"] = {"dissolve", "portal"};
    Json root{{"$schema", "http://json-schema.org/draft-07/schema#"}, {"title", "portalvj set or mapping"}};
    root.update(objectOf(properties));
    return root.dump(1) + "\n";
}

}  // namespace pvj
