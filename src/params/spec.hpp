#pragma once

#include <string_view>

#include "base/math.hpp"

namespace pvj {

enum class Kind { Number, Integer, Switch, Choice, Color, Trigger };

/// How a knob's travel spreads over the range.
enum class Taper { Linear, Logarithmic };

/// Who a value belongs to.
enum class Role {
    Look,       ///< The show: written in files, stored in scenes.
    Option,     ///< Written in files, but no part of a look.
    Transient,  ///< The performer's hands, such as the selection. Never saved.
    Action,     ///< Does something each time it is sent, and keeps no value.
    ReadOnly,   ///< Reported by the program.
    Telemetry,  ///< Read only, and changing all the time, so sent only when asked for.
};

/// The one declaration of a parameter. Files, OSC, bindings, shaders, the panel and the docs all read it.
struct Spec {
    std::string_view name;
    Kind kind = Kind::Number;
    double defaultNumber = 0;  ///< The default. For a colour, its grey level; for a choice, its index.
    Range knob;
    Range limits;  ///< Beyond these a file is wrong and OSC is clamped.
    std::string_view group;
    std::string_view help;
    std::string_view choices;  ///< Separated by spaces. Empty for a choice among the set's own names.
    Taper taper = Taper::Linear;
    Role role = Role::Look;
    std::string_view unit{};  ///< May follow the number in a file.

    constexpr Spec as(Role newRole) const {
        Spec spec = *this;
        spec.role = newRole;
        return spec;
    }
    constexpr Spec in(std::string_view newUnit) const {
        Spec spec = *this;
        spec.unit = newUnit;
        return spec;
    }
    constexpr Spec logarithmic() const {
        Spec spec = *this;
        spec.taper = Taper::Logarithmic;
        return spec;
    }
    constexpr bool readOnly() const { return role >= Role::ReadOnly; }
    /// Whether it passes through the values in between when it glides or morphs.
    constexpr bool continuous() const { return kind == Kind::Number || kind == Kind::Color; }
};

constexpr bool canBeModulated(const Spec& spec) {
    return spec.kind == Kind::Number && spec.role == Role::Look;
}
/// Whether a file may give it.
constexpr bool isWritable(const Spec& spec) {
    return spec.role == Role::Look || spec.role == Role::Option;
}

/// Rows of the tables, under one group's heading.
struct SpecGroup {
    std::string_view group;

    constexpr Spec number(std::string_view name, double defaultNumber, Range knob, Range limits,
                          std::string_view help) const {
        return {name, Kind::Number, defaultNumber, knob, limits, group, help, ""};
    }
    constexpr Spec integer(std::string_view name, double defaultNumber, Range knob, Range limits,
                           std::string_view help) const {
        return {name, Kind::Integer, defaultNumber, knob, limits, group, help, ""};
    }
    constexpr Spec onOff(std::string_view name, bool defaultNumber, std::string_view help) const {
        return {name, Kind::Switch, defaultNumber ? 1.0 : 0.0, {0, 1}, {0, 1}, group, help, ""};
    }
    constexpr Spec choice(std::string_view name, std::string_view choices, std::string_view help) const {
        const Range all{0, static_cast<double>(std::count(choices.begin(), choices.end(), ' '))};
        return {name, Kind::Choice, 0, all, all, group, help, choices};
    }
    constexpr Spec color(std::string_view name, std::string_view help) const {
        return {name, Kind::Color, 0, {0, 1}, {0, 1}, group, help, ""};
    }
    constexpr Spec trigger(std::string_view name, std::string_view help) const {
        return {name, Kind::Trigger, 0, {0, 1}, {0, 1}, group, help, "", Taper::Linear, Role::Action};
    }
    constexpr Spec reading(std::string_view name, Kind kind, Range usual, std::string_view help) const {
        return {name, kind, 0, usual, {-1e18, 1e18}, group, help, "", Taper::Linear, Role::ReadOnly};
    }
};

/// A row of `Table`, found by name at compile time: a misspelt name does not build.
template <const auto& Table>
struct Key {
    std::size_t index = 0;

    consteval Key(const char* name) {  // NOLINT(google-explicit-constructor): lets a name stand for its row
        while (Table.at(index).name != name) ++index;
    }
};

}  // namespace pvj
