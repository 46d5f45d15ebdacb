#include "params/store.hpp"

#include <cassert>
#include <map>

#include "base/text.hpp"

namespace pvj {
namespace {

constexpr double kAutomaticChoice = -1;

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

Parameter atStart(const ParamSpec& spec) {
    Parameter parameter{
        .spec = &spec, .value = spec.defaultValue, .automatic = !spec.automaticWord.empty(), .knob = spec.knob};
    if (parameter.automatic && spec.kind == Kind::Choice) parameter.value = kAutomaticChoice;
    if (const auto* color = std::get_if<Color>(&parameter.value)) parameter.hsv = toHsv(*color, {});
    return parameter;
}

}  // namespace

ParameterStore::ParameterStore(std::shared_ptr<const Schema> schema) {
    extend(std::move(schema));
}

void ParameterStore::extend(std::shared_ptr<const Schema> schema) {
    assert(schema->size() >= size());
    schema_ = std::move(schema);
    for (ParamId id = 0; id < size(); ++id) parameters_[id].spec = &schema_->spec(id);
    while (size() < schema_->size()) {
        Parameter& parameter = parameters_.emplace_back(atStart(schema_->spec(size())));
        if (parameter.spec->kind != Kind::Choice) continue;
        // A knob or a number reaches only the real playlists. The act's is chosen by its word.
        const bool namesPlaylist = parameter.spec->has(Trait::NamesPlaylist);
        const double last =
            static_cast<double>(namesPlaylist ? schema_->playlistCount() : parameter.spec->choices.size()) - 1;
        parameter.knob = {std::min(0.0, last), last};
    }
}

void ParameterStore::takeOverFrom(const ParameterStore& before, std::uint64_t lastRevision) {
    lastRevision_ = std::max(lastRevision_, lastRevision);
    for (ParamId id = 0; id < size(); ++id) {
        Parameter& parameter = parameters_[id];
        const bool isSame = id < before.size() && before[id].value == parameter.value &&
                            (id < kGlobalTable.size() || before.address({id}) == address({id}));
        parameter.revision = isSame ? before[id].revision : ++lastRevision_;
        parameter.origin = isSame ? before[id].origin : Origin{};
    }
}

void ParameterStore::copy(ParamId id, const Parameter& from) {
    parameters_[id] = from;
    parameters_[id].spec = &schema_->spec(id);
}

std::optional<Value> ParameterStore::coerceText(const ParamSpec& spec, const std::string& text) const {
    // A text is a name, even if it looks like a number.
    if (spec.has(Trait::TakesName))
        return text.empty() ? std::nullopt : parseValue({.kind = Kind::Text}, {}, text).value;
    const std::vector<std::string>& names = choices(spec);
    std::optional<Value> parsed = parseValue(spec, names, text).value;
    if (!parsed || spec.kind != Kind::Choice || parsed == Value(spec.automaticWord)) return parsed;
    return static_cast<double>(std::ranges::find(names, std::get<std::string>(*parsed)) - names.begin());
}

std::optional<Value> ParameterStore::coerce(Target target, const Value& value) const {
    const ParamSpec& targetSpec = spec(target);
    if (targetSpec.kind == Kind::Color) return coerceColor(value);
    if (std::holds_alternative<Color>(value)) return std::nullopt;
    if (const auto* text = std::get_if<std::string>(&value)) return coerceText(targetSpec, *text);
    const double number = std::get<double>(value);
    if (std::isnan(number) || targetSpec.kind == Kind::Text) return std::nullopt;
    switch (targetSpec.kind) {
        case Kind::Switch: return number >= 0.5 ? 1.0 : 0.0;
        case Kind::Trigger: return number != 0 ? 1.0 : 0.0;
        case Kind::Integer: return std::round(targetSpec.limits.clamp(number));
        case Kind::Choice:
            if (knob(target).high < 0) return std::nullopt;
            return std::round(knob(target).clamp(number));
        default: return targetSpec.limits.clamp(number);
    }
}

bool ParameterStore::set(Target target, const Value& value, Origin origin) {
    std::optional<Value> next = coerce(target, value);
    if (!next) return false;
    Parameter& parameter = parameters_[target.id];
    parameter.automatic = parameter.spec->kind != Kind::Text && std::holds_alternative<std::string>(*next);
    if (parameter.automatic) next = parameter.spec->kind == Kind::Choice ? kAutomaticChoice : parameter.value;

    const bool setsHsv = target.component >= Component::Hue;
    if (target.component != Component::Whole) {
        if (number(target) == std::get<double>(*next)) return false;
        Color color = std::get<Color>(parameter.value);
        componentOf(color, parameter.hsv, target.component) = std::get<double>(*next);
        next = setsHsv ? toColor(parameter.hsv, color.a) : color;
    } else if (*next == parameter.value) {
        return false;
    }
    const auto* color = std::get_if<Color>(&*next);
    if (color != nullptr && !setsHsv) parameter.hsv = toHsv(*color, parameter.hsv);
    parameter.value = *next;
    parameter.origin = origin;
    parameter.revision = ++lastRevision_;
    return true;
}

bool ParameterStore::setAutomaticValue(ParamId id, double value) {
    const bool changed = set(Target{id}, value);
    parameters_[id].automatic = true;
    return changed;
}

bool ParameterStore::isAtDefault(ParamId id) const {
    const Parameter& parameter = parameters_[id];
    const Parameter start = atStart(*parameter.spec);
    return parameter.value == start.value && parameter.automatic == start.automatic && parameter.hsv == start.hsv;
}

const ParamSpec& ParameterStore::spec(Target target) const {
    return target.component == Component::Whole ? *parameters_[target.id].spec : componentSpec();
}

double ParameterStore::number(Target target) const {
    const Parameter& parameter = parameters_[target.id];
    if (const auto* number = std::get_if<double>(&parameter.value)) return *number;
    if (target.component == Component::Whole) return 0;
    return componentOf(std::get<Color>(parameter.value), parameter.hsv, target.component);
}

Value ParameterStore::portable(Target target) const {
    const Parameter& parameter = parameters_[target.id];
    if (target.component != Component::Whole) return number(target);
    if (parameter.automatic) return parameter.spec->automaticWord;
    if (parameter.spec->kind != Kind::Choice) return parameter.value;
    return choices(*parameter.spec).at(static_cast<std::size_t>(number(target)));
}

bool ParameterStore::holds(Target target, const Value& value) const {
    return coerce(target, value) == coerce(target, portable(target));
}

std::string ParameterStore::address(Target target) const {
    return schema_->address(target.id) + std::string(componentSuffix(target.component));
}

std::optional<Value> valueIn(const std::vector<Setting>& settings, std::string_view address) {
    const auto isIt = [address](const Setting& setting) { return setting.address == address; };
    const auto last = std::find_if(settings.rbegin(), settings.rend(), isIt);
    return last == settings.rend() ? std::nullopt : std::optional(last->value);
}

std::set<std::string> differences(const std::vector<Setting>& before, const std::vector<Setting>& after) {
    struct Values {
        std::optional<Value> before, after;
    };
    std::map<std::string, Values> byAddress;
    for (const Setting& setting : before) byAddress[setting.address].before = setting.value;
    for (const Setting& setting : after) byAddress[setting.address].after = setting.value;
    std::set<std::string> addresses;
    for (const auto& [address, values] : byAddress) {
        if (values.before != values.after) addresses.insert(address);
    }
    return addresses;
}

std::vector<Command> commandsFor(const std::vector<Setting>& settings, const ParameterStore& store) {
    std::vector<Command> commands;
    for (const Setting& setting : settings) {
        const std::optional<Target> target = store.resolve(setting.address);
        if (target) commands.push_back({.target = *target, .value = setting.value, .origin = {}});
    }
    std::stable_partition(commands.begin(), commands.end(), [&store](const Command& command) {
        return !store.spec(command.target).has(Trait::AppliesLast);
    });
    return commands;
}

}  // namespace pvj
