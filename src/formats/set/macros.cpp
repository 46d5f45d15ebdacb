#include "formats/set/macros.hpp"

#include <fmt/core.h>

#include "formats/set/addresses.hpp"

namespace pvj {
namespace {

const ParamSpec& specOfMacro(std::size_t index) {
    return ParamTable::globals().specs()[kFirstMacro + index];
}

void readMacroTarget(Reader& reader, const yaml::Node& key, const yaml::Node& range, const Schema& schema,
                     MacroDescription& macro) {
    const AddressMeaning meaning = readAddress(reader, key, key.text, &schema);
    if (meaning.spec == nullptr) return;
    const std::optional<Target> target = schema.resolve(key.text);
    if (!canFollowMacro(*meaning.spec, target ? target->id : 0) || meaning.side == Side::Cue) {
        return reader.error(key, fmt::format("a macro cannot move {}; choose a number or a switch of a layer, an "
                                             "effect, a modulator, the master or the camera",
                                             key.text));
    }
    const Range limits = meaning.spec->limits;
    yaml::Node ends = range;
    std::optional<double> middle;
    if (range.type == yaml::Node::Type::List && range.items.size() == 3) {
        middle = reader.number(&range.items[1], limits);
        ends.items.erase(ends.items.begin() + 1);
    }
    if (const std::optional<Range> read = reader.range(&ends, limits))
        macro.targets.push_back({.address = key.text, .range = *read, .middle = middle});
}

}  // namespace

void readMacros(Reader& reader, const yaml::Node* map, const Schema& schema, MacroList& macros,
                std::vector<Setting>& settings) {
    if (!reader.expectNamed(map, "`macros`")) return;
    for (std::size_t at = 0; at < map->items.size(); ++at) {
        const yaml::Node& node = map->items[at];
        const std::optional<int> number = reader.integer(&map->keys[at], {1, kMacroCount});
        if (!number || !reader.expectMap(&node, "a macro", {"name", "value", "to"})) continue;
        const auto index = static_cast<std::size_t>(*number - 1);
        MacroDescription& macro = macros[index];
        macro = {.name = reader.text(node.find("name")).value_or("")};
        if (const std::optional<Value> value = reader.value(node.find("value"), specOfMacro(index), {}))
            settings.push_back({specOfMacro(index).name, *value});
        const yaml::Node* targets = reader.limited(node, "to", kMaxMacroTargets);
        if (!reader.expectNamed(targets, "a macro's `to`")) continue;
        for (std::size_t target = 0; target < targets->items.size(); ++target)
            readMacroTarget(reader, targets->keys[target], targets->items[target], schema, macro);
    }
}

yaml::Node macrosNode(const MacroList& macros, const std::vector<Setting>& settings) {
    yaml::Node all = yaml::Node::map();
    for (std::size_t index = 0; index < kMacroCount; ++index) {
        const MacroDescription& macro = macros[index];
        const ParamSpec& spec = specOfMacro(index);
        Value value = spec.defaultValue;
        for (const Setting& setting : settings) {
            if (setting.address == spec.name) value = setting.value;
        }
        yaml::Node targets = yaml::Node::map();
        for (const MacroTarget& target : macro.targets) {
            yaml::Node range = yaml::Node::list(true);
            for (const std::optional<double> point :
                 {std::optional(target.range.low), target.middle, std::optional(target.range.high)}) {
                if (point) range.items.push_back(yaml::Node::plain(toText({}, *point)));
            }
            targets.add(target.address, std::move(range));
        }
        yaml::Node node = yaml::Node::map();
        if (!macro.name.empty()) node.add("name", textNode(macro.name));
        if (value != spec.defaultValue) node.add("value", toText(spec, value));
        if (!targets.items.empty()) node.add("to", std::move(targets));
        if (!node.items.empty()) all.add(std::to_string(index + 1), std::move(node));
    }
    return all;
}

}  // namespace pvj
