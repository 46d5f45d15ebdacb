#pragma once

#include "formats/set/flat_parts.hpp"
#include "formats/set/set_file.hpp"

namespace pvj {

/// Reads the `modulators:` of a set whose layers have been read. A modulator that names a `note` also adds the binding
/// that fires it.
void readModulators(Reader& reader, const yaml::Node* map, SetFile& set, LooksOfParts& looks);

}  // namespace pvj
