#pragma once

#include <string>

#include "base/diagnostics.hpp"

namespace pvj::yaml {

/// Gets a file's bytes ready for the parser: UTF-8 with no byte order mark, plain line ends, and plain spaces outside
/// quotes. Also names the slips that YAML would pass in silence or report badly, such as an unquoted colour.
/// Returns false when parsing would be pointless.
bool prepareText(std::string& text, const std::string& file, Diagnostics& diagnostics);

}  // namespace pvj::yaml
