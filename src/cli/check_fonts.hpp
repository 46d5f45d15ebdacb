#pragma once

#include "formats/yaml/reader.hpp"
#include "show/set/set.hpp"

namespace pvj {

/// Warns of each font that the set, its scenes or its looks name and that is not installed.
void checkFonts(Reader& reader, const yaml::Node& root, const SetWithValues& show);

}  // namespace pvj
