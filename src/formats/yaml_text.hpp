#pragma once

#include <string>

#include "base/diagnostics.hpp"

namespace pvj::yaml {

/// Gets a file's bytes ready for the parser: UTF-8 with no byte order mark, and plain line ends. Also catches the two
/// slips that YAML would pass in silence or report far from their cause: an unquoted colour and an unclosed quote.
/// Returns false when parsing would be pointless.
bool prepareText(std::string& text, const std::string& file, Diagnostics& diagnostics);

}  // namespace pvj::yaml
