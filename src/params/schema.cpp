#include "params/schema.hpp"

#include <fmt/core.h>

#include "base/named.hpp"
#include "base/text.hpp"
#include "params/pattern.hpp"

namespace pvj {
namespace {

constexpr std::string_view kSelectedPrefix = "/selected/";

std::string slotPrefix(int slot) {
    return fmt::format("/slot/{}/", slot);
}

/// The built-in table of a section's owners.
const ParamTable& tableOf(Section section) {
    switch (section) {
        case Section::Global: return ParamTable::globals();
        case Section::Modulator: return ParamTable::modulator();
        case Section::Scene: return ParamTable::scene();
        default: return ParamTable::layer();
    }
}

const ParamSpec& undeclaredInput() {
    static const ParamSpec kSpec{
        .name = "input", .limits = {-1e300, 1e300}, .traits = static_cast<unsigned>(Trait::Undeclared)};
    return kSpec;
}

bool isSlotNumber(const std::string& text) {
    const double slot = parseNumber(text).value_or(0);
    return slot >= 1 && slot == std::floor(slot);
}

}  // namespace

Schema::Schema(const Contents& contents) : playlists_(contents.playlists) {
    groups_.emplace_back().table = &ParamTable::globals();
    groupOf_.resize(kGlobalTable.size());
    for (std::size_t index = 0; index < contents.layers.size(); ++index) {
        const Layer& layer = contents.layers[index];
        addOwner(Section::Layer, layer.name, ParamTable::layer());
        if (!layer.inputs.empty())
            addGroup({Section::Layer, index}, std::string(kInputPart), inputTables_.emplace_back(layer.inputs));
    }
    for (const std::string& name : contents.modulators) addOwner(Section::Modulator, name, ParamTable::modulator());
    for (const std::string& name : contents.scenes) addOwner(Section::Scene, name, ParamTable::scene());
}

const Schema& Schema::withoutSet() {
    static const Schema kSchema{Contents{}};
    return kSchema;
}

void Schema::addOwner(Section section, const std::string& name, const ParamTable& table) {
    Owners& owners = sections_[slotOf(section)];
    owners.names.push_back(name);
    owners.firstIds.push_back(size());
    addGroup({section, owners.names.size() - 1}, "", table);
}

void Schema::addGroup(Owner owner, const std::string& under, const ParamTable& table) {
    const Address byName{.section = owner.section, .owner = names(owner.section)[owner.index], .leaf = under};
    const Address byNumber{.section = owner.section == Section::Layer ? Section::Slot : owner.section,
                           .owner = std::to_string(owner.index + 1),
                           .leaf = under};
    const Group group{.owner = owner,
                      .prefix = byName.text(),
                      .foldedPrefix = foldCase(byName.text()),
                      .numberedPrefix = byNumber.text(),
                      .first = size(),
                      .table = &table};
    // A name that is itself a number wins over the place of that number.
    groupByPrefix_.try_emplace(group.numberedPrefix, groups_.size());
    groupByPrefix_[group.foldedPrefix] = groups_.size();
    groupOf_.resize(size() + table.specs().size(), static_cast<std::uint32_t>(groups_.size()));
    groups_.push_back(group);
}

const ParamSpec& Schema::spec(ParamId id) const {
    const Group& group = groups_[groupOf_[id]];
    return group.table->specs()[id - group.first];
}

std::string Schema::address(ParamId id) const {
    return groups_[groupOf_[id]].prefix + spec(id).name;
}

const std::vector<std::string>& Schema::choices(const ParamSpec& spec) const {
    return spec.has(Trait::NamesPlaylist) ? playlists_ : spec.choices;
}

Schema::IdRange Schema::layerParameters(std::size_t layer) const {
    IdRange range{.first = first(Section::Layer, layer), .end = first(Section::Layer, layer) + kLayerTable.size()};
    while (range.end < size() && ownerOf(range.end).section == Section::Layer && ownerOf(range.end).index == layer)
        ++range.end;
    return range;
}

std::optional<ParamId> Schema::find(std::string_view text, int selectedSlot) const {
    const std::size_t leafStart = text.rfind('/') + 1;
    std::string prefix = foldCase(text.substr(0, leafStart));
    if (prefix.starts_with(kSelectedPrefix)) prefix.replace(0, kSelectedPrefix.size(), slotPrefix(selectedSlot));
    const auto found = groupByPrefix_.find(prefix);
    if (found == groupByPrefix_.end()) return ParamTable::globals().find(std::string(text));

    const Group& group = groups_[found->second];
    const std::optional<std::size_t> row = group.table->find(std::string(text.substr(leafStart)));
    if (!row) return std::nullopt;
    return group.first + *row;
}

std::optional<Target> Schema::resolve(std::string_view address, int selectedSlot) const {
    if (address.size() > kLongestPattern) return std::nullopt;
    if (const std::optional<ParamId> id = find(address, selectedSlot)) return Target{.id = *id};
    const Component component = takeComponent(address);
    if (component == Component::Whole) return std::nullopt;
    const std::optional<ParamId> id = find(address, selectedSlot);
    if (!id || spec(*id).kind != Kind::Color) return std::nullopt;
    return Target{.id = *id, .component = component};
}

std::optional<ParamId> Schema::findExact(const std::string& text) const {
    const std::optional<ParamId> id = find(text, 1);
    return id && address(*id) == text ? id : std::nullopt;
}

// No wildcard crosses a slash, so the pattern is split at its last one. The front is matched once for each group, and
// the last part once for each table, however many layers share that table.
std::vector<ParamId> Schema::matchWhole(std::string_view folded, int selectedSlot) const {
    const std::string_view front = folded.substr(0, folded.rfind('/') + 1);
    const std::string selected = slotPrefix(selectedSlot);
    const auto hasFront = [&](const Group& group) {
        if (group.owner.section == Section::Global) return true;
        if (matchesPattern(front, group.foldedPrefix) || matchesPattern(front, group.numberedPrefix)) return true;
        return group.numberedPrefix.starts_with(selected) &&
               matchesPattern(front, std::string(kSelectedPrefix) + group.numberedPrefix.substr(selected.size()));
    };

    std::vector<ParamId> ids;
    std::unordered_map<const ParamTable*, std::vector<std::size_t>> rowsByTable;
    for (const Group& group : groups_) {
        if (!hasFront(group)) continue;
        const auto [rows, isNew] = rowsByTable.try_emplace(group.table);
        const std::string_view last = group.owner.section == Section::Global ? folded : folded.substr(front.size());
        for (std::size_t row = 0; isNew && row < group.table->specs().size(); ++row) {
            if (matchesPattern(last, group.table->foldedName(row))) rows->second.push_back(row);
        }
        for (const std::size_t row : rows->second) ids.push_back(group.first + row);
    }
    return ids;
}

std::vector<Target> Schema::match(std::string_view pattern, int selectedSlot) const {
    std::vector<Target> targets;
    if (pattern.size() > kLongestPattern) return targets;
    const std::string folded = foldCase(pattern);
    for (const ParamId id : matchWhole(folded, selectedSlot)) targets.push_back({.id = id});
    std::string_view whole = folded;
    const Component component = takeComponent(whole);
    if (component == Component::Whole) return targets;
    for (const ParamId id : matchWhole(whole, selectedSlot)) {
        if (spec(id).kind == Kind::Color) targets.push_back({.id = id, .component = component});
    }
    return targets;
}

AddressMeaning Schema::explainWhole(std::string_view text) const {
    AddressMeaning meaning{.address = Address::parse(text)};
    const Address& address = meaning.address;
    if (const std::optional<ParamId> id = find(text, 1)) {
        meaning.spec = &spec(*id);
        meaning.exists = true;
        return meaning;
    }

    const ParamTable& table = tableOf(address.section);
    const bool namesKnownLayer =
        address.section == Section::Layer && find(Address::ofLayer(address.owner, "size").text(), 1).has_value();
    if (address.section == Section::Global) {
        std::string hint = suggestion(text, namesOf(table.specs()));
        if (hint.empty()) hint = "; `portalvj list parameters` shows them all";
        meaning.problem = fmt::format("there is no address '{}'{}", text, hint);
    } else if (address.section == Section::Slot && !isSlotNumber(address.owner)) {
        meaning.problem = fmt::format("in '{}', the slot must be a number from 1", text);
    } else if (const std::optional<std::size_t> row = table.find(address.leaf)) {
        meaning.spec = &table.specs()[*row];
    } else if (address.inputName() && !namesKnownLayer) {
        meaning.spec = &undeclaredInput();
    } else {
        meaning.problem = fmt::format("in '{}', there is no parameter '{}'{}", text, address.leaf,
                                      suggestion(address.leaf, namesOf(table.specs())));
    }
    return meaning;
}

AddressMeaning Schema::explain(std::string_view address) const {
    AddressMeaning whole = explainWhole(address);
    if (whole.spec != nullptr) return whole;
    const Component component = takeComponent(address);
    AddressMeaning color = explainWhole(address);
    if (color.spec == nullptr || color.spec->kind != Kind::Color) return whole;
    color.spec = &componentSpec();
    color.component = component;
    return color;
}

}  // namespace pvj
