#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/color.hpp"
#include "params/spec.hpp"

namespace pvj {

/// A stored value is a number or a colour: switches are 0 or 1, choices an index. Text is how a value may arrive.
using Value = std::variant<double, Color, std::string>;

Value defaultValue(const Spec& spec);
std::vector<std::string> fixedChoices(const Spec& spec);

struct ParsedValue {
    std::optional<Value> value;
    std::string problem;  ///< Why there is no value, with a suggestion where one is near.
};

/// Reads what a person wrote, strictly: beyond the limits is a problem. A choice comes back as its name.
ParsedValue parseValue(const Spec& spec, const std::vector<std::string>& choices, std::string_view text);
/// The text that parseValue reads back.
std::string toText(const Spec& spec, const Value& value);
std::string defaultText(const Spec& spec);
/// "noise scale", for a label.
std::string captionOf(const Spec& spec);

/// Between a control's position, 0 to 1, and real units. The ends are exact.
double valueAt(double position, Range range, Taper taper);
double positionOf(double value, Range range, Taper taper);

}  // namespace pvj
