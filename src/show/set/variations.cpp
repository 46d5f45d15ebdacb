#include "show/set/variations.hpp"

#include "params/value.hpp"

namespace pvj {
namespace {

/// From 0 to 1. From one variation to the next it moves by over a third, and it never comes back to the same place.
/// Each `range` of a look moves by a step of its own, so that they do not all rise together.
double placeInRange(std::int64_t variation, std::size_t range) {
    const double step = 0.35 + 0.3 * wrap(static_cast<double>(range + 1) * std::numbers::sqrt2, 1);
    const double start = static_cast<double>(range) * std::numbers::phi;
    return wrap(start + step * static_cast<double>(variation), 1);
}

}  // namespace

bool canVary(const ParamSpec& spec, ParamId id) {
    const bool isPlayed = spec.has(Trait::MovesByItself) || spec.has(Trait::OutlastsLook) || spec.has(Trait::OfShow);
    return isPartOfLook(spec) && !isPlayed && !spec.has(Trait::NamesPlaylist) && !isMacro(id) && id != kLookName;
}

// The variation's number is read as a row of digits, one for each variable, with the first variable's lowest. Each
// variable then takes the choice that the sum of the digits up to its own gives. So the first variable changes with
// every step and the others with nearly every step, and all combinations have come before any comes again.
std::vector<Setting> choicesOfVariation(const std::vector<Variable>& vary, std::int64_t variation) {
    std::vector<Setting> settings;
    if (variation <= 0) return settings;
    std::int64_t rest = variation - 1;
    std::int64_t digitSum = 0;
    std::size_t ranges = 0;
    for (const Variable& variable : vary) {
        const std::int64_t count = std::ssize(variable.choices);
        digitSum += rest % count;
        rest /= count;
        for (const VariedValue& varied : variable.choices[static_cast<std::size_t>(digitSum % count)]) {
            Value value = varied.value;
            if (varied.upTo) value = asWritten(between(value, *varied.upTo, placeInRange(variation, ranges++)));
            settings.push_back({varied.address, value});
        }
    }
    return settings;
}

std::vector<Setting> settingsOfVariation(const Look& look, std::int64_t variation, const ParameterStore& store) {
    std::map<ParamId, Value> values;
    for (const std::string& address : variedAddresses(look)) {
        if (const std::optional<Target> target = store.resolve(address))
            values[target->id] = startValue(store.spec(*target));
    }
    const auto give = [&](const std::string& address, const Value& value) {
        const std::optional<Target> target = store.resolve(address);
        if (target && values.contains(target->id)) values[target->id] = value;
    };
    for (const Setting& written : *look.values) give(written.address, written.value);
    for (std::size_t index = 0; index < kMacroCount; ++index) {
        for (const MacroTarget& target : look.macros.at(index).targets)
            give(target.address, target.valueAt(store.number(Target{kFirstMacro + index})));
    }
    for (const Setting& chosen : choicesOfVariation(*look.vary, variation)) give(chosen.address, chosen.value);

    std::vector<Setting> settings;
    settings.reserve(values.size());
    for (const auto& [id, value] : values) settings.push_back({store.address({id}), value});
    return settings;
}

std::int64_t variationOf(const SetWithValues& set) {
    const Value value = valueIn(set.settings, kGlobalTable[kVariation].name).value_or(0.0);
    const auto* number = std::get_if<double>(&value);
    return number != nullptr ? std::llround(*number) : 0;
}

std::set<std::string> variedAddresses(const Look& look) {
    std::set<std::string> addresses;
    for (const Variable& variable : *look.vary) {
        for (const Variable::Choice& choice : variable.choices) {
            for (const VariedValue& varied : choice) addresses.insert(varied.address);
        }
    }
    return addresses;
}

void changeVariedValues(Look& look, const std::function<void(Variable::Choice&)>& change) {
    const auto isEmpty = [](const Variable::Choice& choice) { return choice.empty(); };
    std::vector<Variable> vary = *look.vary;
    for (Variable& variable : vary) {
        std::ranges::for_each(variable.choices, change);
        if (variable.name.empty()) std::erase_if(variable.choices, isEmpty);
    }
    std::erase_if(vary,
                  [&isEmpty](const Variable& variable) { return std::ranges::all_of(variable.choices, isEmpty); });
    if (vary != *look.vary) look.vary = std::move(vary);
}

}  // namespace pvj
