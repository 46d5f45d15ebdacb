#include "formats/set/modulators.hpp"

#include <fmt/core.h>

#include "base/named.hpp"
#include "formats/set/table_keys.hpp"

namespace pvj {
namespace {

void readTargets(Reader& reader, const yaml::Node& node, const Schema& schema, ModulatorDescription& modulator) {
    if (Reader::items(node.find("to")).empty()) reader.error(node, "a modulator needs `to`, the address that it moves");
    for (const yaml::Node& target : Reader::items(node.find("to"))) {
        const std::optional<std::string> address = reader.text(&target);
        const AddressMeaning meaning = address ? readAddress(reader, target, *address, &schema) : AddressMeaning{};
        if (meaning.spec == nullptr) continue;
        const bool isPlainNumber = canBeModulated(*meaning.spec) && meaning.component == Component::Whole;
        if (!isPlainNumber) {
            reader.error(target, fmt::format("{} cannot be modulated; choose a number of the picture that takes "
                                             "fractions, such as a layer's size",
                                             *address));
        } else if (meaning.address.section == Section::Selected || meaning.side == Side::Cue) {
            reader.error(target, fmt::format("{} cannot be modulated; write it without /selected and /cue", *address));
        }
        modulator.targets.push_back(*address);
    }
}

void readModulator(Reader& reader, const yaml::Node& node, const Schema& schema, std::size_t index, SetFile& set) {
    const std::string name = set.show.own.modulators[index].name;
    const auto give = [&](ModulatorKey key, Value value) {
        set.show.settings.push_back({Address::ofModulator(name, key).text(), std::move(value)});
    };
    if (node.type == yaml::Node::Type::Null) reader.error(node, "a modulator needs `to`, the address that it moves");
    if (node.find("note") != nullptr) {
        give("shape", "envelope");
        give("trigger", "note");
    }
    // An envelope is fired by the beat unless it is told otherwise.
    const yaml::Node* shape = node.find("shape");
    if (shape != nullptr && sameName(shape->text, "envelope")) give("unit", "beats");
    if (!readSettings(reader, &node, "a modulator", keysOfModulator(name), {"to", "period", "note", "channel", "look"},
                      schema, set.show.settings))
        return;

    if (const std::optional<Duration> period = reader.duration(node.find("period"))) {
        constexpr double kShortestPeriod = 0.001;
        if (period->amount < kShortestPeriod) reader.error(*node.find("period"), "this period is too short");
        if (node.find("rate") != nullptr || node.find("unit") != nullptr)
            reader.error(*node.find("period"), "give either `period`, or `rate` and `unit`");
        const ParamSpec& unit = ParamTable::modulator().specs()[ModulatorKey("unit").index];
        give("rate", 1 / std::max(period->amount, kShortestPeriod));
        give("unit", unit.choices[static_cast<std::size_t>(period->unit)]);
    }
    if (const std::optional<int> note = reader.integer(node.find("note"), {0, 127})) {
        Binding& binding = set.bindings.emplace_back();
        binding.source = {.kind = ControlKind::Note,
                          .number = *note,
                          .channel = reader.integer(node.find("channel"), {1, 16}).value_or(0)};
        binding.to = Address::ofModulator(name, "fire").text();
    }
    readTargets(reader, node, schema, set.show.own.modulators[index]);
}

}  // namespace

void readModulators(Reader& reader, const yaml::Node* map, SetFile& set, LooksOfParts& looks) {
    if (!reader.expectNamed(map, "`modulators`")) return;
    // All the names come first, because a modulator may move a later one.
    const std::vector<ModulatorDescription> ofLooks = allParts(set.show).modulators;
    for (const yaml::Node& key : map->keys) {
        if (const Look* other = set.show.lookOwning({Section::Modulator, key.text}))
            return reader.error(key, fmt::format("the look '{}' has a modulator of this name", other->name));
    }
    if (ofLooks.size() + map->keys.size() > kMaxModulators)
        return reader.error(
            *map, fmt::format("with those of its looks, the set has more than {} modulators", kMaxModulators));
    std::vector<ModulatorDescription>& own = set.show.own.modulators;
    for (const yaml::Node& key : map->keys)
        own.push_back({.name = reader.name(&key).value_or("unnamed"), .place = ofLooks.size() + own.size()});
    const std::shared_ptr<const Schema> schema = schemaOf(set.show);
    for (std::size_t index = 0; index < map->items.size(); ++index) {
        readModulator(reader, map->items[index], *schema, index, set);
        looks.modulators[own[index].name] = reader.name(map->items[index].find("look")).value_or("");
    }
}

}  // namespace pvj
