#pragma once

#include "show/set/set.hpp"

namespace pvj {

/// All that can be chosen, in the order of their numbers: `none`, which has no colours, the shipped ones, and the
/// set's own. One of the set's own takes the place of a shipped one of the same name.
std::vector<PaletteDescription> palettesOf(const Set& set);

/// As it is typed or as it stands in an address, in any letter case. Null if there is no such palette.
const PaletteDescription* paletteNamed(const Set& set, const std::string& name);

/// The cause, with a suggestion, for a name that `paletteNamed` does not find.
std::string missingPaletteText(const Set& set, const std::string& name);

}  // namespace pvj
