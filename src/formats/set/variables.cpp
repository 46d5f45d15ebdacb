#include "formats/set/variables.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "formats/set/addresses.hpp"
#include "formats/set/scenes.hpp"
#include "params/value.hpp"
#include "show/set/composition.hpp"
#include "show/set/variations.hpp"

namespace pvj {
namespace {

using Node = yaml::Node;

/// The limit for the choices of a variable, and also for the variables and for the values of a choice.
constexpr std::size_t kMaxChoices = 64;
constexpr const char* kAsWritten = "as_written";

bool isWithinLimit(Reader& reader, const Node& node, std::size_t limit) {
    if (node.items.size() > limit) reader.error(node, fmt::format("this has more than the limit of {} entries", limit));
    return node.items.size() <= limit;
}

/// Null, after an error, for an address that cannot vary.
const ParamSpec* readVariedAddress(Reader& reader, const Node& key, const Schema& schema) {
    const AddressMeaning meaning = readAddress(reader, key, key.text, &schema);
    if (meaning.spec == nullptr) return nullptr;
    const std::optional<Target> target = schema.resolve(key.text);
    const bool isByPlace = meaning.address.section == Section::Slot || meaning.address.section == Section::Selected;
    if (canVary(*meaning.spec, target ? target->id : 0) && !isByPlace && meaning.side == Side::Live &&
        meaning.component == Component::Whole)
        return meaning.spec;
    reader.error(
        key,
        fmt::format("{} cannot vary; choose a value of a named layer, an effect, a modulator, the master or the camera",
                    key.text));
    return nullptr;
}

bool isRangeFor(const ParamSpec& spec, const Node& node) {
    return (spec.kind == Kind::Number || spec.kind == Kind::Integer) && isPointNode(node) &&
           node.items[0].type == Node::Type::Scalar;
}

void readVariedValue(Reader& reader, const std::string& address, const ParamSpec& spec, const Node& node,
                     Variable::Choice& choice) {
    if (isRangeFor(spec, node)) {
        if (const std::optional<Range> range = reader.range(&node, spec.limits))
            choice.push_back({.address = address, .value = range->low, .upTo = range->high});
    } else if (const std::optional<Value> value = readValueFor(reader, &node, spec, nullptr)) {
        choice.push_back({.address = address, .value = *value});
    }
}

Variable readVariableOfAddress(Reader& reader, const Node& key, const Node& node, const Schema& schema) {
    Variable variable;
    const ParamSpec* spec = readVariedAddress(reader, key, schema);
    if (spec == nullptr) return variable;
    const bool isMap = node.type == Node::Type::Map && reader.expectMap(&node, "what varies", {"choices"});
    const Node* list = isMap ? node.find("choices") : &node;
    if (list == nullptr || list->type != Node::Type::List || list->items.empty()) {
        reader.error(node, "write a range as [low, high], or a list of choices");
    } else if (!isMap && isRangeFor(*spec, node)) {
        readVariedValue(reader, key.text, *spec, node, variable.choices.emplace_back());
    } else if (isWithinLimit(reader, *list, kMaxChoices)) {
        for (const Node& item : list->items)
            readVariedValue(reader, key.text, *spec, item, variable.choices.emplace_back());
    }
    return variable;
}

Variable readNamedVariable(Reader& reader, const Node& key, const Node& list, const Schema& schema) {
    Variable variable{.name = key.text};
    const auto isMap = [](const Node& item) { return item.type == Node::Type::Map; };
    if (list.type != Node::Type::List || list.items.empty() || !std::ranges::all_of(list.items, isMap)) {
        reader.error(key,
                     fmt::format("'{}' is no address, so it needs a list of choices, each as {{ADDRESS: VALUE, ...}}",
                                 key.text));
        return variable;
    }
    if (!isWithinLimit(reader, list, kMaxChoices)) return variable;
    for (const Node& item : list.items) {
        Variable::Choice& choice = variable.choices.emplace_back();
        if (!isWithinLimit(reader, item, kMaxChoices)) continue;
        for (std::size_t at = 0; at < item.items.size(); ++at) {
            if (const ParamSpec* spec = readVariedAddress(reader, item.keys[at], schema))
                readVariedValue(reader, item.keys[at].text, *spec, item.items[at], choice);
        }
    }
    return variable;
}

Node variedValueNode(const VariedValue& varied) {
    if (!varied.upTo) return valueNode(varied.address, varied.value);
    Node range = Node::list(true);
    for (const Value& end : {varied.value, Value(*varied.upTo)}) range.items.push_back(Node::plain(toText({}, end)));
    return range;
}

Node choicesNode(const Variable& variable) {
    Node list = Node::list(variable.name.empty());
    for (const Variable::Choice& choice : variable.choices) {
        Node values = Node::map(true);
        for (const VariedValue& varied : choice) values.add(varied.address, variedValueNode(varied));
        list.items.push_back(variable.name.empty() ? values.items.at(0) : values);
    }
    if (!variable.name.empty()) return list;
    if (list.items.size() == 1 && variable.choices[0][0].upTo) return list.items[0];
    // A list of two numbers would be read as a range.
    Node map = Node::map(true);
    map.add("choices", list);
    return list.items.size() == 2 ? map : list;
}

}  // namespace

std::vector<Variable> readVariables(Reader& reader, const Node* map, const Schema& schema) {
    if (!reader.expectNamed(map, "`vary`") || !isWithinLimit(reader, *map, kMaxChoices)) return {};
    std::vector<Variable> vary;
    for (std::size_t at = 0; at < map->items.size(); ++at) {
        const Node& key = map->keys[at];
        if (sameName(key.text, kAsWritten)) continue;
        vary.push_back(key.text.starts_with('/') ? readVariableOfAddress(reader, key, map->items[at], schema)
                                                 : readNamedVariable(reader, key, map->items[at], schema));
    }
    // What had an error has left empty choices.
    Look look{.vary = std::move(vary)};
    changeVariedValues(look, [](const Variable::Choice&) {});
    return *look.vary;
}

Node variablesNode(const std::vector<Variable>& vary) {
    Node map = Node::map();
    for (const Variable& variable : vary)
        map.add(variable.name.empty() ? variable.choices.at(0).at(0).address : variable.name, choicesNode(variable));
    return map;
}

void readOwnVariables(Reader& reader, const Node* map, SetWithValues& show) {
    if (map == nullptr) return;
    const std::shared_ptr<const Schema> schema = schemaOf(show);
    show.own.vary = readVariables(reader, map, *schema);
    if (const Node* written = map->find(kAsWritten)) {
        show.own.values = readSceneValues(reader, written, schema.get());
        return;
    }
    std::vector<Setting> written;
    for (const std::string& address : variedAddresses(show.own)) {
        const std::optional<Target> target = schema->resolve(address);
        const std::optional<Value> value = target ? valueIn(show.settings, schema->address(target->id)) : std::nullopt;
        if (value) written.push_back({address, *value});
    }
    show.own.values = std::move(written);
    std::ranges::move(choicesOfVariation(*show.own.vary, variationOf(show)), std::back_inserter(show.settings));
}

Node ownVariablesNode(const SetWithValues& show) {
    Node map = variablesNode(*show.own.vary);
    if (!map.items.empty() && variationOf(show) != 0) map.add(kAsWritten, sceneValuesNode(*show.own.values));
    return map;
}

}  // namespace pvj
