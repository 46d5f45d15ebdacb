#pragma once

#include "formats/yaml/reader.hpp"
#include "show/set/set.hpp"

namespace pvj {

std::vector<PaletteDescription> readPalettes(Reader& reader, const yaml::Node* map);
yaml::Node palettesNode(const std::vector<PaletteDescription>& palettes);

/// As the set spells it. Empty if none is written, or after an error.
std::string readPaletteName(Reader& reader, const yaml::Node* node, const Set& set);
/// Checks the names in the set's `palette` and in its written scenes.
void checkPaletteNames(Reader& reader, const yaml::Node& root, const Set& set);

}  // namespace pvj
