#pragma once

#include "formats/set/set_file.hpp"

namespace pvj {

/// Reads the `macros:` of a set whose layers and modulators have been read.
void readMacros(Reader& reader, const yaml::Node* map, ShowDescription& show);
/// Empty if no macro is in use.
yaml::Node macrosNode(const ShowDescription& show);

}  // namespace pvj
