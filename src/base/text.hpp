#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/math.hpp"

namespace pvj {

/// It looks like a space, and comes with text copied from a web page.
inline constexpr std::string_view kNoBreakSpace = "\u00a0";

/// The form in which names are compared: letter case, the two spellings of an accent and no-break spaces make no
/// difference.
std::string foldCase(std::string_view text);
bool sameName(std::string_view a, std::string_view b);
bool containsName(std::string_view text, std::string_view part);
/// "2.jpg" before "10.jpg". Give it folded text to ignore case.
bool naturalLess(std::string_view a, std::string_view b);
/// Offset of the first byte that is not UTF-8 text, if any.
std::optional<std::size_t> firstInvalidByte(std::string_view text);
/// Control characters and invalid bytes become visible escapes, so that a user's text cannot steer a terminal.
std::string printable(std::string_view text);
/// As one word of a shell command, whatever it holds.
std::string shellQuoted(const std::string& text);

std::string_view trim(std::string_view text);
std::vector<std::string> split(std::string_view text, char separator);
std::string join(const std::vector<std::string>& words, std::string_view separator);
/// A finite decimal number and nothing else.
std::optional<double> parseNumber(std::string_view text);
/// "1920x1080", each side from 16 to 16384.
std::optional<Size> parseSize(std::string_view text);
std::string toText(Size size);

/// The word for an enum's value, from words that are separated by spaces and stand in the enum's order.
template <typename Enum>
std::string nameOf(Enum value, std::string_view names) {
    return split(names, ' ').at(static_cast<std::size_t>(value));
}

/// "; did you mean 'x'?" for the nearest of `known`, or nothing when none is near.
std::string suggestion(std::string_view word, const std::vector<std::string>& known);

}  // namespace pvj
