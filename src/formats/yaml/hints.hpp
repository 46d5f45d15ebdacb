#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostics.hpp"

namespace pvj::yaml {

// The slips that people make in YAML and that the parser reports badly or not at all. They are looked for only after
// the parser has failed or has found a value missing, so no valid file is ever refused for one.

struct Hint {
    Position position;
    std::string message;
};

/// For a key with no value: whether `rest`, which runs from the key to the end of its line, holds a colour that was
/// meant as the value and that YAML took for a comment.
std::optional<Hint> bareColorHint(std::string_view rest, Position key);

/// For a text that did not parse. Within braces a bare colour also hides the closing brace. This puts quotes round each
/// one, so that the rest of the file can be checked, and returns a hint for each.
std::vector<Hint> quoteBareColors(std::string& text);

/// For a text that did not parse: tabs, code fences and an unclosed quote.
std::vector<Hint> likelyCauses(const std::string& text);

}  // namespace pvj::yaml
