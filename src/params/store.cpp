#include "params/store.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "params/address.hpp"
#include "params/pattern.hpp"

namespace pvj {
namespace {

constexpr std::string_view kSelected = "/selected";

template <typename ColorType, typename HsvType>
auto& componentOf(ColorType& color, HsvType& hsv, Component component) {
    switch (component) {
        case Component::Red: return color.r;
        case Component::Green: return color.g;
        case Component::Blue: return color.b;
        case Component::Hue: return hsv.hue;
        case Component::Saturation: return hsv.saturation;
        case Component::Brightness: return hsv.value;
        default: return color.a;
    }
}

std::optional<Value> coerceColor(const Value& value) {
    if (const auto* text = std::get_if<std::string>(&value)) return parseColor(trim(*text));
    const auto* color = std::get_if<Color>(&value);
    if (color == nullptr || std::isnan(color->r + color->g + color->b + color->a)) return std::nullopt;
    return Color{saturate(color->r), saturate(color->g), saturate(color->b), saturate(color->a)};
}

}  // namespace

ParameterStore::ParameterStore() {
    for (const Spec& spec : kGlobalTable) {
        const std::size_t slash = spec.name.rfind('/');
        const std::string prefix(spec.name.substr(0, slash));
        if (families_.empty() || families_.back().prefix != prefix)
            families_.push_back({prefix, "", parameters_.size(), {}});
        families_.back().leaves.push_back(spec.name.substr(slash + 1));
        add(std::string(spec.name), spec);
    }
}

void ParameterStore::add(std::string address, const Spec& spec) {
    byAddress_[foldCase(address)] = parameters_.size();
    parameters_.push_back({std::move(address), &spec, defaultValue(spec), spec.knob, {}, 0, {}});
}

ParamId ParameterStore::addOwner(const std::string& section, const std::string& name, std::span<const Spec> table) {
    const std::string prefix = fmt::format("/{}/{}", section, name);
    const bool isLayer = section == "layer";
    Family family{foldCase(prefix),
                  fmt::format("/{}/{}", isLayer ? "slot" : section, ++ownerCounts_[section]),
                  parameters_.size(),
                  {}};
    for (const Spec& spec : table) {
        // A name that is itself a number wins over the place of that number.
        byAddress_.try_emplace(fmt::format("{}/{}", family.alias, spec.name), parameters_.size());
        family.leaves.push_back(spec.name);
        add(fmt::format("{}/{}", prefix, spec.name), spec);
    }
    if (isLayer) layers_.push_back(family.first);
    families_.push_back(std::move(family));
    return families_.back().first;
}

void ParameterStore::setPlaylistNames(std::vector<std::string> names) {
    playlistNames_ = std::move(names);
}

std::string ParameterStore::selectedAlias() const {
    return fmt::format("/slot/{}", number("/selection/slot"));
}

std::optional<ParamId> ParameterStore::find(const std::string& folded) const {
    const bool isSelected = folded.starts_with(kSelected);
    const auto found = byAddress_.find(isSelected ? selectedAlias() + folded.substr(kSelected.size()) : folded);
    return found == byAddress_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<Target> ParameterStore::resolve(std::string_view address) const {
    if (address.size() > kLongestPattern) return std::nullopt;
    if (const auto id = find(std::string(address))) return Target{*id};
    const std::string folded = foldCase(address);
    if (const auto id = find(folded)) return Target{*id};
    std::string_view whole = folded;
    const Component component = takeComponent(whole);
    const auto id = find(std::string(whole));
    if (!id || parameters_[*id].spec->kind != Kind::Color) return std::nullopt;
    return Target{*id, component};
}

std::vector<ParamId> ParameterStore::matchWhole(std::string_view folded) const {
    const std::size_t slash = folded.rfind('/');
    if (slash == std::string_view::npos) return {};
    const std::string_view prefix = folded.substr(0, slash);
    const std::string selected = matchesPattern(prefix, kSelected) ? selectedAlias() : "none";
    std::vector<ParamId> ids;
    std::unordered_map<std::string_view, bool> leafMatches;
    for (const Family& family : families_) {
        const bool byAlias =
            !family.alias.empty() && (family.alias == selected || matchesPattern(prefix, family.alias));
        if (!byAlias && !matchesPattern(prefix, family.prefix)) continue;
        for (std::size_t index = 0; index < family.leaves.size(); ++index) {
            const auto [known, isNew] = leafMatches.try_emplace(family.leaves[index]);
            if (isNew) known->second = matchesPattern(folded.substr(slash + 1), family.leaves[index]);
            if (known->second) ids.push_back(family.first + index);
        }
    }
    return ids;
}

std::vector<Target> ParameterStore::match(std::string_view pattern) const {
    std::vector<Target> targets;
    if (pattern.size() > kLongestPattern) return targets;
    const std::string folded = foldCase(pattern);
    for (const ParamId id : matchWhole(folded)) targets.push_back({id});
    std::string_view whole = folded;
    const Component component = takeComponent(whole);
    if (component == Component::Whole) return targets;
    for (const ParamId id : matchWhole(whole)) {
        if (parameters_[id].spec->kind == Kind::Color) targets.push_back({id, component});
    }
    return targets;
}

std::optional<Value> ParameterStore::coerce(Target target, const Value& value) const {
    const Spec& targetSpec = spec(target);
    if (targetSpec.kind == Kind::Color) return coerceColor(value);
    if (std::holds_alternative<Color>(value)) return std::nullopt;
    if (const auto* text = std::get_if<std::string>(&value)) {
        const std::vector<std::string> names = choices(targetSpec);
        std::optional<Value> parsed = parseValue(targetSpec, names, *text).value;
        if (!parsed || targetSpec.kind != Kind::Choice) return parsed;
        return static_cast<double>(std::ranges::find(names, std::get<std::string>(*parsed)) - names.begin());
    }
    const double number = std::get<double>(value);
    if (std::isnan(number)) return std::nullopt;
    switch (targetSpec.kind) {
        case Kind::Switch: return number >= 0.5 ? 1.0 : 0.0;
        case Kind::Trigger: return number != 0 ? 1.0 : 0.0;
        case Kind::Integer: return std::round(targetSpec.limits.clamp(number));
        case Kind::Choice: return std::round(knob(target).clamp(number));
        default: return targetSpec.limits.clamp(number);
    }
}

bool ParameterStore::set(Target target, const Value& value, Origin origin) {
    std::optional<Value> next = coerce(target, value);
    if (!next) return false;
    Parameter& parameter = parameters_[target.id];
    if (target.component != Component::Whole) {
        if (number(target) == std::get<double>(*next)) return false;
        Color color = std::get<Color>(parameter.value);
        componentOf(color, parameter.hsv, target.component) = std::get<double>(*next);
        next = target.component >= Component::Hue ? toColor(parameter.hsv, color.a) : color;
    } else if (*next == parameter.value) {
        return false;
    }
    if (const auto* color = std::get_if<Color>(&*next); color != nullptr && target.component < Component::Hue) {
        parameter.hsv = toHsv(*color, parameter.hsv);
    }
    parameter.value = *next;
    parameter.origin = origin;
    ++parameter.revision;
    return true;
}

const Spec& ParameterStore::spec(Target target) const {
    return target.component == Component::Whole ? *parameters_[target.id].spec : componentSpec();
}

double ParameterStore::number(Target target) const {
    const Parameter& parameter = parameters_[target.id];
    if (const auto* number = std::get_if<double>(&parameter.value)) return *number;
    if (target.component == Component::Whole) return 0;
    return componentOf(std::get<Color>(parameter.value), parameter.hsv, target.component);
}

Value ParameterStore::portable(Target target) const {
    if (target.component != Component::Whole) return number(target);
    if (spec(target).kind != Kind::Choice) return parameters_[target.id].value;
    const std::vector<std::string> names = choices(spec(target));
    const double index = number(target);
    return index >= 0 && index < static_cast<double>(names.size()) ? names[static_cast<std::size_t>(index)] : "";
}

std::string ParameterStore::address(Target target) const {
    return parameters_[target.id].address + std::string(componentSuffix(target.component));
}

std::vector<std::string> ParameterStore::choices(const Spec& spec) const {
    return spec.kind == Kind::Choice && spec.choices.empty() ? playlistNames_ : fixedChoices(spec);
}

std::optional<std::size_t> ParameterStore::layerOf(ParamId id) const {
    const auto after = std::ranges::upper_bound(layers_, id);
    if (after == layers_.begin() || id >= *(after - 1) + kLayerTable.size()) return std::nullopt;
    return static_cast<std::size_t>(after - layers_.begin() - 1);
}

}  // namespace pvj
