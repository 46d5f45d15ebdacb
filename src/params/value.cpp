#include "params/value.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "base/time.hpp"
#include "params/address.hpp"

namespace pvj {
namespace {

ParsedValue refuse(std::string problem) {
    return {std::nullopt, std::move(problem)};
}

ParsedValue parseSwitch(std::string_view text) {
    const std::string word = foldCase(text);
    if (word == "true" || word == "yes" || word == "on" || word == "1") return {1.0, ""};
    if (word == "false" || word == "no" || word == "off" || word == "0") return {0.0, ""};
    return refuse(fmt::format("'{}' is neither true nor false", text));
}

ParsedValue parseChoice(const ParamSpec& spec, const std::vector<std::string>& choices, std::string_view text) {
    for (const std::string& choice : choices) {
        const bool isItsLabel = spec.has(Trait::NamesPlaylist) && sameName(choice, nameInAddress(text));
        if (sameName(choice, text) || isItsLabel) return {choice, ""};
    }
    for (std::size_t index = 0; index < spec.choiceNumbers.size(); ++index) {
        if (spec.choiceNumbers[index] == parseNumber(text)) return {spec.choices[index], ""};
    }
    const bool hasNoPlaylists =
        spec.has(Trait::NamesPlaylist) && choices.size() == 1 && choices.front() == kPlaylistOfAct;
    if (choices.empty() || hasNoPlaylists) return refuse(fmt::format("'{}' is not defined in this set", text));
    return refuse(fmt::format("'{}' is not one of {}{}", text, join(choices, ", "), suggestion(text, choices)));
}

ParsedValue parseQuantity(const ParamSpec& spec, std::string_view text) {
    std::string_view digits = text;
    if (digits.ends_with(spec.unit)) digits.remove_suffix(spec.unit.size());
    std::optional<double> number = parseNumber(digits);
    if (!number && spec.unit == "s") {
        const std::optional<Duration> time = parseDuration(text);
        if (time && time->unit == TimeUnit::Seconds) number = time->amount;
    }
    if (!number) {
        std::string withPoint(text);
        std::ranges::replace(withPoint, ',', '.');
        if (parseNumber(withPoint)) return refuse(fmt::format("'{}' has a decimal comma; write {}", text, withPoint));
        return refuse(fmt::format("'{}' is not a number", text));
    }
    if (spec.kind == Kind::Integer && *number != std::floor(*number)) {
        return refuse(fmt::format("{} is not a whole number", text));
    }
    if (!spec.limits.contains(*number)) {
        return refuse(fmt::format("{} is outside {} to {}", text, spec.limits.low, spec.limits.high));
    }
    return {*number, ""};
}

ParsedValue parseText(std::string_view text) {
    if (text.size() > kMaxTextBytes)
        return refuse(fmt::format("the text is longer than the limit of {} bytes", kMaxTextBytes));
    if (firstInvalidByte(text)) return refuse("the text is not UTF-8");
    return {std::string(text), ""};
}

bool isLogarithmic(Range range, Taper taper) {
    return taper == Taper::Logarithmic && range.low > 0 && range.high > 0;
}

}  // namespace

ParsedValue parseValue(const ParamSpec& spec, const std::vector<std::string>& choices, std::string_view text) {
    if (spec.kind == Kind::Text) return parseText(text);
    text = trim(text);
    if (spec.has(Trait::TakesName) && !parseNumber(text)) return parseText(text);
    if (!spec.automaticWord.empty() && sameName(text, spec.automaticWord)) return {spec.automaticWord, ""};
    switch (spec.kind) {
        case Kind::Switch:
        case Kind::Trigger: return parseSwitch(text);
        case Kind::Choice: return parseChoice(spec, choices, text);
        case Kind::Color:
            if (const auto color = parseColor(text)) return {*color, ""};
            return refuse(fmt::format(R"('{}' is not a colour; write "#rrggbb" or "#rrggbbaa")", text));
        default: return parseQuantity(spec, text);
    }
}

std::string toText(const ParamSpec& spec, const Value& value) {
    if (const auto* text = std::get_if<std::string>(&value)) return *text;
    if (const auto* color = std::get_if<Color>(&value)) return toHex(*color);
    const double number = std::get<double>(value);
    if (spec.kind == Kind::Switch || spec.kind == Kind::Trigger) return number != 0 ? "true" : "false";
    return fmt::format("{}", std::get<double>(asWritten(number)));
}

Value asWritten(const Value& value) {
    if (const auto* color = std::get_if<Color>(&value)) return parseColor(toHex(*color)).value();
    const auto* number = std::get_if<double>(&value);
    if (number == nullptr || std::abs(*number) >= 1e9) return value;
    return std::round(*number * 1e6) / 1e6 + 0.0;  // Adding zero turns -0 into 0.
}

Value startValue(const ParamSpec& spec) {
    if (!spec.automaticWord.empty()) return spec.automaticWord;
    if (spec.kind == Kind::Choice)
        return spec.choices.at(static_cast<std::size_t>(std::get<double>(spec.defaultValue)));
    return spec.defaultValue;
}

std::string defaultText(const ParamSpec& spec) {
    return toText(spec, startValue(spec));
}

Value between(const Value& from, const Value& to, double amount) {
    if (const auto* color = std::get_if<Color>(&from)) return mix(*color, std::get<Color>(to), amount);
    return std::lerp(std::get<double>(from), std::get<double>(to), amount);
}

std::string captionOf(const ParamSpec& spec) {
    if (!spec.label.empty()) return spec.label;
    std::string caption(spec.name.substr(spec.name.rfind('/') + 1));
    std::ranges::replace(caption, '_', ' ');
    return caption;
}

double valueAt(double position, Range range, Taper taper) {
    if (position <= 0) return range.low;
    if (position >= 1) return range.high;
    if (isLogarithmic(range, taper)) return range.low * std::pow(range.high / range.low, position);
    return std::lerp(range.low, range.high, position);
}

double positionOf(double value, Range range, Taper taper) {
    if (range.low == range.high) return 0;
    value = range.clamp(value);
    if (isLogarithmic(range, taper)) return std::log(value / range.low) / std::log(range.high / range.low);
    return (value - range.low) / (range.high - range.low);
}

}  // namespace pvj
