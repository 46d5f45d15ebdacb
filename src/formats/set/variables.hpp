#pragma once

#include "formats/yaml/reader.hpp"
#include "show/set/set.hpp"

namespace pvj {

// The `vary` of a look. A key is an address, with [low, high] or a list of choices. Or it is a name, with a list of
// choices that each set several addresses.

std::vector<Variable> readVariables(Reader& reader, const yaml::Node* map, const Schema& schema);
yaml::Node variablesNode(const std::vector<Variable>& vary);

/// The `vary` at the top of a set, which is that of its own parts. It comes after all their values have been read.
void readOwnVariables(Reader& reader, const yaml::Node* map, SetWithValues& show);
/// A set that is saved in a variation has that variation's values, so this then has the written ones too.
yaml::Node ownVariablesNode(const SetWithValues& show);

}  // namespace pvj
