#include "params/schema.hpp"

#include <fmt/core.h>

#include "base/named.hpp"
#include "base/text.hpp"
#include "params/pattern.hpp"

namespace pvj {
namespace {

constexpr std::string_view kSelectedPrefix = "/selected/";
constexpr std::string_view kSlotPrefix = "/slot/";

std::string slotPrefix(int slot) {
    return fmt::format("/slot/{}/", slot);
}

/// The built-in table of a section's owners.
const ParamTable& tableOf(Section section) {
    switch (section) {
        case Section::Global: return ParamTable::globals();
        case Section::Modulator: return ParamTable::modulator();
        case Section::Scene: return ParamTable::scene();
        case Section::Act: return ParamTable::act();
        case Section::Title: return ParamTable::title();
        default: return ParamTable::layer();
    }
}

const ParamSpec& undeclaredInput() {
    static const ParamSpec kSpec{
        .name = "input", .limits = {-1e300, 1e300}, .traits = static_cast<unsigned>(Trait::Undeclared)};
    return kSpec;
}

/// For an effect that the rack does not have, or an input that is not known.
const ParamSpec& missingRackParameter(const Address& address) {
    static const ParamSpec kInput = [] {
        ParamSpec spec = undeclaredInput();
        spec.traits |= static_cast<unsigned>(Trait::OfShow);
        return spec;
    }();
    const std::optional<std::size_t> row = ParamTable::rack().find(address.leaf.substr(address.shaderPrefix().size()));
    return row ? ParamTable::rack().specs()[*row] : kInput;
}

/// Where the name of a parameter may start in an address. That of a shader's input can have three parts, as in
/// "input/mix/x". The shortest name comes first.
std::vector<std::size_t> leafStartsOf(std::string_view address) {
    constexpr std::size_t kMostParts = 3;
    std::vector<std::size_t> starts;
    for (std::size_t at = address.size(); at > 0 && starts.size() < kMostParts; --at) {
        if (address[at - 1] == '/') starts.push_back(at);
    }
    return starts;
}

bool isSlotNumber(const std::string& text) {
    const double slot = parseNumber(text).value_or(0);
    return slot >= 1 && slot == std::floor(slot);
}

std::string withSlot(const std::string& prefix, std::size_t index) {
    return slotPrefix(static_cast<int>(index) + 1) + prefix.substr(prefix.find('/', kSlotPrefix.size()) + 1);
}

/// A prefix under /slot, with the number that the slot's layer has in the file. Empty for an empty slot.
std::string inFileOrder(const std::string& prefix, const std::vector<std::size_t>& layers) {
    for (std::size_t slot = 0; slot < layers.size(); ++slot) {
        if (!prefix.starts_with(slotPrefix(static_cast<int>(slot) + 1))) continue;
        return layers[slot] == Slots::kElsewhere ? "" : withSlot(prefix, layers[slot]);
    }
    return "";
}

/// The other way round. Empty for a layer that is in no slot.
std::string inSlotOrder(const std::string& prefix, std::size_t layer, const std::vector<std::size_t>& layers) {
    const auto slot = std::ranges::find(layers, layer);
    return slot == layers.end() ? "" : withSlot(prefix, static_cast<std::size_t>(slot - layers.begin()));
}

}  // namespace

Schema::Schema(const Contents& contents) : playlists_(contents.playlists), playlistCount_(playlists_.size()) {
    const auto isCalledAct = [](const std::string& name) { return sameName(name, kPlaylistOfAct); };
    if (std::ranges::none_of(playlists_, isCalledAct)) playlists_.emplace_back(kPlaylistOfAct);

    groups_.emplace_back().table = &ParamTable::globals();
    groupOf_.resize(kGlobalTable.size());
    for (std::size_t index = 0; index < contents.rack.size(); ++index) {
        // A controller knows the rack's effects by their places.
        groupByPrefix_.try_emplace(fmt::format("{}{}/", kRackPrefix, index + 1), groups_.size());
        addGroup({}, contents.rack[index].prefix, inputTables_.emplace_back(contents.rack[index].parameters));
    }
    for (const std::string& name : contents.titles) addOwner(Section::Title, name, ParamTable::title());
    globalShaders_.first = size();
    for (const Shader& shader : contents.shaders)
        addGroup({}, shader.prefix, inputTables_.emplace_back(shader.parameters));
    globalShaders_.end = size();
    for (std::size_t index = 0; index < contents.layers.size(); ++index) {
        const Layer& layer = contents.layers[index];
        addOwner(Section::Layer, layer.name, ParamTable::layer());
        for (const Shader& shader : layer.shaders)
            addGroup({Section::Layer, index}, Address::parse(shader.prefix).leaf,
                     inputTables_.emplace_back(shader.parameters));
    }
    for (const std::string& name : contents.modulators) addOwner(Section::Modulator, name, ParamTable::modulator());
    for (const std::string& name : contents.acts) addOwner(Section::Act, name, ParamTable::act());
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
    const std::string name = owner.section == Section::Global ? "" : names(owner.section)[owner.index];
    const Address byName{.section = owner.section, .owner = name, .leaf = under};
    const Address byNumber{.section = owner.section == Section::Layer ? Section::Slot : owner.section,
                           .owner = std::to_string(owner.index + 1),
                           .leaf = under};
    const Group group{.owner = owner,
                      .prefix = byName.text(),
                      .foldedPrefix = foldCase(byName.text()),
                      .numberedPrefix = foldCase(byNumber.text()),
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

Schema::IdRange Schema::parametersUnder(const std::string& prefix) const {
    const auto found = groupByPrefix_.find(foldCase(prefix));
    if (found == groupByPrefix_.end()) return {};
    const Group& group = groups_[found->second];
    return {.first = group.first, .end = group.first + group.table->specs().size()};
}

std::optional<ParamId> Schema::find(std::string_view text, const Slots* slots) const {
    for (const std::size_t leafStart : leafStartsOf(text)) {
        std::string prefix = foldCase(text.substr(0, leafStart));
        if (prefix.starts_with(kSelectedPrefix)) {
            const std::size_t selected = slots != nullptr ? slots->selected : 0;
            if (selected == Slots::kElsewhere) continue;
            prefix.replace(0, kSelectedPrefix.size(), slotPrefix(static_cast<int>(selected) + 1));
        } else if (slots != nullptr && prefix.starts_with(kSlotPrefix)) {
            prefix = inFileOrder(prefix, slots->layers);
        }
        const auto found = groupByPrefix_.find(prefix);
        if (found == groupByPrefix_.end()) continue;
        const Group& group = groups_[found->second];
        if (const auto row = group.table->find(std::string(text.substr(leafStart)))) return group.first + *row;
    }
    return ParamTable::globals().find(std::string(text));
}

std::optional<Target> Schema::resolve(std::string_view address, const Slots* slots) const {
    if (address.size() > kLongestPattern) return std::nullopt;
    if (const std::optional<ParamId> id = find(address, slots)) return Target{.id = *id};
    const Component component = takeComponent(address);
    if (component == Component::Whole) return std::nullopt;
    const std::optional<ParamId> id = find(address, slots);
    if (!id || spec(*id).kind != Kind::Color) return std::nullopt;
    return Target{.id = *id, .component = component};
}

std::optional<ParamId> Schema::findExact(const std::string& text) const {
    const std::optional<ParamId> id = find(text, nullptr);
    return id && address(*id) == text ? id : std::nullopt;
}

std::optional<ParamId> Schema::idOf(const Schema& other, ParamId id) const {
    const Group& theirs = other.groups_[other.groupOf_[id]];
    const auto found = groupByPrefix_.find(theirs.foldedPrefix);
    if (found == groupByPrefix_.end()) return std::nullopt;
    const Group& ours = groups_[found->second];
    const bool isAlike = ours.table == theirs.table || ours.table->specs().size() == theirs.table->specs().size();
    return isAlike ? std::optional(ours.first + id - theirs.first) : std::nullopt;
}

// No wildcard crosses a slash, so the pattern is split at one. The front is matched once for each group, and the rest
// once for each table, however many layers share that table.
void Schema::matchSplitAt(std::string_view folded, std::size_t leafStart, const Slots* slots,
                          std::vector<ParamId>& ids) const {
    const std::string_view front = folded.substr(0, leafStart);
    const std::string_view leaf = folded.substr(leafStart);
    const bool isForShaders = leaf.find('/') != std::string_view::npos;
    const auto hasFront = [&](const Group& group) {
        if (matchesPattern(front, group.foldedPrefix)) return true;
        const std::string& numbered = group.numberedPrefix;
        if (group.owner.section != Section::Layer) return matchesPattern(front, numbered);
        const std::size_t layer = group.owner.index;
        if (matchesPattern(front, slots != nullptr ? inSlotOrder(numbered, layer, slots->layers) : numbered))
            return true;
        const std::string afterSlot = numbered.substr(numbered.find('/', kSlotPrefix.size()) + 1);
        return layer == (slots != nullptr ? slots->selected : 0) &&
               matchesPattern(front, std::string(kSelectedPrefix) + afterSlot);
    };

    std::unordered_map<const ParamTable*, std::vector<std::size_t>> rowsByTable;
    for (const Group& group : std::span(groups_).subspan(1)) {
        if ((isForShaders && group.table == &tableOf(group.owner.section)) || !hasFront(group)) continue;
        const auto [rows, isNew] = rowsByTable.try_emplace(group.table);
        for (std::size_t row = 0; isNew && row < group.table->specs().size(); ++row) {
            if (matchesPattern(leaf, group.table->foldedName(row))) rows->second.push_back(row);
        }
        for (const std::size_t row : rows->second) ids.push_back(group.first + row);
    }
}

std::vector<ParamId> Schema::matchWhole(std::string_view folded, const Slots* slots) const {
    std::vector<ParamId> ids;
    for (ParamId id = 0; id < kGlobalTable.size(); ++id) {
        if (matchesPattern(folded, ParamTable::globals().foldedName(id))) ids.push_back(id);
    }
    for (const std::size_t leafStart : leafStartsOf(folded)) matchSplitAt(folded, leafStart, slots, ids);
    return ids;
}

std::vector<Target> Schema::match(std::string_view pattern, const Slots* slots) const {
    std::vector<Target> targets;
    if (pattern.size() > kLongestPattern) return targets;
    // Two inputs may differ only in letter case, and a plain address means one of them.
    if (const std::optional<Target> exact = isPattern(pattern) ? std::nullopt : resolve(pattern, slots))
        return {*exact};
    const std::string folded = foldCase(pattern);
    for (const ParamId id : matchWhole(folded, slots)) targets.push_back({.id = id});
    std::string_view whole = folded;
    const Component component = takeComponent(whole);
    if (component == Component::Whole) return targets;
    for (const ParamId id : matchWhole(whole, slots)) {
        if (spec(id).kind == Kind::Color) targets.push_back({.id = id, .component = component});
    }
    return targets;
}

// A shader's inputs come and go with edits of its file, so one that is not there is no more wrong than a missing layer.
void Schema::explainMissingInput(AddressMeaning& meaning) const {
    const std::string prefix = meaning.address.shaderPrefix();
    const std::string input = meaning.address.text().substr(prefix.size());
    const auto found = groupByPrefix_.find(foldCase(prefix));
    const bool isPlaceInRack = isRackAddress(prefix) && parseNumber(split(prefix, '/').at(2));
    if (found == groupByPrefix_.end() && isPlaceInRack) return;
    if (found == groupByPrefix_.end()) {
        meaning.lacking = fmt::format("shader at {}", prefix);
        std::vector<std::string> prefixes;
        for (const Group& group : groups_) {
            if (group.table != &tableOf(group.owner.section)) prefixes.push_back(group.prefix);
        }
        meaning.hint = suggestion(prefix, prefixes);
    } else {
        meaning.lacking = fmt::format("input '{}' at {}", input, prefix);
        meaning.hint = suggestion(input, namesOf(groups_[found->second].table->specs()));
    }
}

AddressMeaning Schema::explainWhole(std::string_view text) const {
    AddressMeaning meaning{.address = Address::parse(text)};
    const Address& address = meaning.address;
    if (const std::optional<ParamId> id = find(text, nullptr)) {
        // Which shader a slot or the selection holds is not known until it is played.
        const bool isFixed = address.section == Section::Layer || address.section == Section::Global;
        meaning.spec = spec(*id).has(Trait::OfShader) && !isFixed ? &undeclaredInput() : &spec(*id);
        meaning.exists = true;
        return meaning;
    }

    const ParamTable& table = tableOf(address.section);
    const bool isByName = !address.owner.empty() && !parseNumber(address.owner);
    const bool hasOwner = groupByPrefix_.contains(foldCase(Address{address.section, address.owner}.text()));
    if (isByName && !hasOwner) {
        meaning.lacking = fmt::format("{} '{}'", sectionWord(address.section), address.owner);
        meaning.hint = suggestion(address.owner, names(address.section));
    }
    if (address.section == Section::Slot && !isSlotNumber(address.owner)) {
        meaning.problem = fmt::format("in '{}', the slot must be a number from 1", text);
    } else if (address.isOfShader()) {
        meaning.spec = isRackAddress(text) ? &missingRackParameter(address) : &undeclaredInput();
        if (address.section == Section::Global || (isByName && hasOwner)) explainMissingInput(meaning);
    } else if (address.section == Section::Global) {
        std::string hint = suggestion(text, namesOf(table.specs()));
        if (hint.empty()) hint = "; `portalvj list parameters` shows them all";
        meaning.problem = fmt::format("there is no address '{}'{}", text, hint);
    } else if (const std::optional<std::size_t> row = table.find(address.leaf)) {
        meaning.spec = &table.specs()[*row];
    } else {
        meaning.problem = fmt::format("in '{}', there is no parameter '{}'{}", text, address.leaf,
                                      suggestion(address.leaf, namesOf(table.specs())));
    }
    return meaning;
}

AddressMeaning Schema::explain(std::string_view address) const {
    if (!takeCuePrefix(address)) return explainInLook(address);
    AddressMeaning meaning = explainInLook(address);
    meaning.side = Side::Cue;
    if (meaning.spec == nullptr || !meaning.spec->has(Trait::OfShow)) return meaning;
    return {.problem = fmt::format("both decks share {}, so it has no address under /cue", address)};
}

AddressMeaning Schema::explainInLook(std::string_view address) const {
    AddressMeaning whole = explainWhole(address);
    if (whole.spec != nullptr && !whole.spec->has(Trait::Undeclared)) return whole;
    const Component component = takeComponent(address);
    AddressMeaning color = explainWhole(address);
    if (color.spec == nullptr || color.spec->kind != Kind::Color) return whole;
    color.spec = &componentSpec();
    color.component = component;
    return color;
}

}  // namespace pvj
