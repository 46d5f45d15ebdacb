#pragma once

#include "show/set/set.hpp"

namespace pvj {

// A set names its parts by address in values, scenes, modulators and macros. These keep those true through an edit.

/// Takes out every mention of the addresses that start so. Stored scenes keep theirs: they also serve the set as its
/// file has it, and an address that is not there does nothing.
void forgetAddresses(SetWithValues& set, const std::string& prefix);
/// Gives the layer or modulator the new name everywhere.
void renamePart(SetWithValues& set, Section section, const std::string& from, const std::string& to);
inline void renameLayer(SetWithValues& set, const std::string& from, const std::string& to) {
    renamePart(set, Section::Layer, from, to);
}
/// The name in `before` and the name in `after`, for each layer that has two.
std::vector<std::pair<std::string, std::string>> renamedLayers(const Set& before, const Set& after);

}  // namespace pvj
