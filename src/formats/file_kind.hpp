#pragma once

#include "formats/yaml/tree.hpp"

namespace pvj {

enum class FileKind { Set, Mapping, Venue };

/// Whichever kind has most of the file's top-level keys, so that a misspelt one does not change it.
FileKind kindOf(const yaml::Node& root);

}  // namespace pvj
