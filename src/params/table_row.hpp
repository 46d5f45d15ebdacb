#pragma once

#include <string_view>

#include "params/spec.hpp"

namespace pvj {

/// A built-in parameter as its table declares it. It is a ParamSpec that the compiler can read.
struct TableRow {
    std::string_view name{};
    Kind kind = Kind::Number;
    double defaultNumber = 0;        ///< For a colour, its grey level.
    std::string_view defaultText{};  ///< Of a text.
    Range knob{};
    Range limits{};
    std::string_view choices{};  ///< Separated by spaces.
    std::string_view automaticWord{};
    Taper taper = Taper::Linear;
    Role role = Role::Look;
    unsigned traits = 0;
    std::string_view unit{};
    std::string_view group{};
    std::string_view help{};

    constexpr TableRow as(Role newRole) const {
        TableRow row = *this;
        row.role = newRole;
        return row;
    }
    /// For a choice whose default is not its first.
    constexpr TableRow startingAt(int choice) const {
        TableRow row = *this;
        row.defaultNumber = choice;
        return row;
    }
    /// For a text that does not start empty.
    constexpr TableRow startingAs(std::string_view text) const {
        TableRow row = *this;
        row.defaultText = text;
        return row;
    }
    constexpr TableRow in(std::string_view newUnit) const {
        TableRow row = *this;
        row.unit = newUnit;
        return row;
    }
    constexpr TableRow logarithmic() const {
        TableRow row = *this;
        row.taper = Taper::Logarithmic;
        return row;
    }
    constexpr TableRow with(Trait trait) const {
        TableRow row = *this;
        row.traits |= static_cast<unsigned>(trait);
        return row;
    }
    constexpr TableRow orAutomatic(std::string_view word) const {
        TableRow row = *this;
        row.automaticWord = word;
        return row;
    }
};

/// Makes the rows that stand under one heading.
struct RowGroup {
    std::string_view group;
    unsigned traits = 0;  ///< Of all its rows.

    constexpr TableRow number(std::string_view name, double start, Range knob, Range limits,
                              std::string_view help) const {
        return {.name = name,
                .defaultNumber = start,
                .knob = knob,
                .limits = limits,
                .traits = traits,
                .group = group,
                .help = help};
    }
    constexpr TableRow integer(std::string_view name, double start, Range knob, Range limits,
                               std::string_view help) const {
        TableRow row = number(name, start, knob, limits, help);
        row.kind = Kind::Integer;
        return row;
    }
    constexpr TableRow onOff(std::string_view name, bool start, std::string_view help) const {
        return {.name = name,
                .kind = Kind::Switch,
                .defaultNumber = start ? 1.0 : 0.0,
                .traits = traits,
                .group = group,
                .help = help};
    }
    /// The first choice is the default.
    constexpr TableRow choice(std::string_view name, std::string_view choices, std::string_view help) const {
        const Range all{0, static_cast<double>(std::count(choices.begin(), choices.end(), ' '))};
        TableRow row = number(name, 0, all, all, help);
        row.kind = Kind::Choice;
        row.choices = choices;
        return row;
    }
    constexpr TableRow color(std::string_view name, double grey, std::string_view help) const {
        return {
            .name = name, .kind = Kind::Color, .defaultNumber = grey, .traits = traits, .group = group, .help = help};
    }
    /// It starts empty.
    constexpr TableRow text(std::string_view name, std::string_view help) const {
        return {.name = name, .kind = Kind::Text, .traits = traits, .group = group, .help = help};
    }
    constexpr TableRow trigger(std::string_view name, std::string_view help) const {
        return {
            .name = name, .kind = Kind::Trigger, .role = Role::Action, .traits = traits, .group = group, .help = help};
    }
    /// An action that takes a place from 1, or a name. 0 does nothing, since a button sends that when it is let go.
    constexpr TableRow chooser(std::string_view name, std::string_view help) const {
        return integer(name, 0, {1, 1}, {0, 1e6}, help).as(Role::Action).with(Trait::TakesName);
    }
    constexpr TableRow reading(std::string_view name, Kind kind, Range usual, std::string_view help) const {
        TableRow row = number(name, 0, usual, {-1e18, 1e18}, help).as(Role::ReadOnly);
        row.kind = kind;
        return row;
    }
};

/// A row of `Table`, found by name at compile time: a misspelt name does not build.
template <const auto& Table>
struct Key {
    std::size_t index = 0;

    consteval Key(const char* name) {  // NOLINT(google-explicit-constructor): lets a name stand for its row
        while (Table.at(index).name != name) ++index;
    }

    constexpr std::string_view name() const { return Table[index].name; }

    /// The number of one of the row's choices. An enum that takes its values from here cannot drift from the table.
    consteval int choice(std::string_view wanted) const {
        std::string_view rest = Table[index].choices;
        int number = 0;
        for (; rest.substr(0, rest.find(' ')) != wanted; ++number) {
            if (rest.find(' ') == std::string_view::npos) throw "there is no such choice";
            rest.remove_prefix(rest.find(' ') + 1);
        }
        return number;
    }
};

}  // namespace pvj
