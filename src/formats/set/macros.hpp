#pragma once

#include "formats/set/set_file.hpp"

namespace pvj {

/// Reads the `macros:` of a set whose layers and modulators have been read.
void readMacros(Reader& reader, const yaml::Node* map, const Schema& schema, MacroList& macros,
                std::vector<Setting>& settings);
/// Empty if no macro is in use.
yaml::Node macrosNode(const MacroList& macros, const std::vector<Setting>& settings);

}  // namespace pvj
