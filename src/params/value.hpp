#pragma once

#include <optional>
#include <string>

#include <vector>

#include "params/spec.hpp"

namespace pvj {

struct ParsedValue {
    std::optional<Value> value;
    std::string problem;  ///< Why there is no value, with a suggestion where one is near.
};

/// Reads what a person wrote, strictly: beyond the limits is a problem. A choice comes back as its name, and
/// the word for automatic as itself.
ParsedValue parseValue(const ParamSpec& spec, const std::vector<std::string>& choices, std::string_view text);
/// The text that parseValue reads back.
std::string toText(const ParamSpec& spec, const Value& value);
/// What is left of a value after a trip through `toText`: six decimals, or 8 bits a channel.
Value asWritten(const Value& value);
/// The value that resets a parameter.
Value startValue(const ParamSpec& spec);
std::string defaultText(const ParamSpec& spec);
/// A value part of the way to another. Both must be numbers, or both colours.
Value between(const Value& from, const Value& to, double amount);
/// "noise scale", for a label.
std::string captionOf(const ParamSpec& spec);

/// Between a control's position, 0 to 1, and real units. The ends are exact.
double valueAt(double position, Range range, Taper taper);
double positionOf(double value, Range range, Taper taper);

}  // namespace pvj
