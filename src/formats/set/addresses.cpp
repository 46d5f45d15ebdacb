#include "formats/set/addresses.hpp"

#include <fmt/core.h>

#include "base/text.hpp"

namespace pvj {
namespace {

/// Nothing says what kind the input is, so the value is taken for what it looks like.
std::optional<Value> readUndeclared(Reader& reader, const yaml::Node& node) {
    const std::optional<std::string> text = reader.text(&node);
    if (!text) return std::nullopt;
    if (const std::optional<Color> color = parseColor(*text)) return *color;
    const std::optional<double> number = parseNumber(*text);
    return number && !node.quoted ? Value(*number) : Value(*text);
}

/// [r, g, b] or [r, g, b, a], as ISF headers write colours.
std::optional<Value> readColorList(Reader& reader, const yaml::Node& node) {
    std::vector<double> channels;
    for (const yaml::Node& item : node.items) channels.push_back(reader.number(&item, {0, 1}).value_or(0));
    if (channels.size() == 3) channels.push_back(1);
    if (channels.size() == 4) return Color{channels[0], channels[1], channels[2], channels[3]};
    reader.error(node, R"(write a colour as "#rrggbb", or as three or four numbers from 0 to 1)");
    return std::nullopt;
}

}  // namespace

bool isPointNode(const yaml::Node& node) {
    return node.type == yaml::Node::Type::List && node.items.size() == 2;
}

AddressMeaning readAddress(Reader& reader, const yaml::Node& node, const std::string& address, const Schema* schema) {
    AddressMeaning meaning = (schema != nullptr ? *schema : Schema::withoutSet()).explain(address);
    if (meaning.spec == nullptr) reader.error(node, meaning.problem);
    // An empty slot is silently inert, and so is a scene number that has not been stored yet.
    if (meaning.spec != nullptr && schema != nullptr && !meaning.lacking.empty())
        reader.warn(node, fmt::format("the set has no {}, so this does nothing{}", meaning.lacking, meaning.hint));
    return meaning;
}

std::optional<Value> readValueFor(Reader& reader, const yaml::Node* node, const ParamSpec& spec, const Schema* schema) {
    if (node == nullptr) return std::nullopt;
    const bool mayBeColor = spec.kind == Kind::Color || spec.has(Trait::Undeclared);
    if (mayBeColor && node->type == yaml::Node::Type::List) return readColorList(reader, *node);
    if (spec.has(Trait::Undeclared)) return readUndeclared(reader, *node);
    if (schema != nullptr) return reader.value(node, spec, schema->choices(spec));
    return reader.value(node, spec, spec.has(Trait::NamesPlaylist) ? std::vector{node->text} : spec.choices);
}

yaml::Node textNode(const std::string& text) {
    yaml::Node node = yaml::Node::plain(text);
    node.quoted = true;
    return node;
}

yaml::Node valueNode(const std::string& address, const Value& value) {
    const ParamSpec* spec = Schema::withoutSet().explain(address).spec;
    const bool isName = spec != nullptr && spec->has(Trait::TakesName) && std::holds_alternative<std::string>(value);
    if (spec != nullptr && (spec->kind == Kind::Text || isName)) return textNode(toText(*spec, value));
    yaml::Node node = yaml::Node::plain(spec != nullptr ? toText(*spec, value) : toText({}, value));
    node.quoted = std::holds_alternative<std::string>(value) && parseNumber(node.text);
    return node;
}

}  // namespace pvj
