#pragma once

#include "formats/yaml/reader.hpp"
#include "params/address.hpp"
#include "show/description.hpp"

namespace pvj {

/// The names of the set's playlists.
std::vector<std::string> playlistNames(const ShowDescription& show);

/// Checks an address written at `node`. With `show`, one whose layer is not there gets a warning.
/// The spec is null when it is wrong.
AddressMeaning readAddress(Reader& reader, const yaml::Node& node, const std::string& address,
                           const ShowDescription* show);

/// A map from address to value.
yaml::Node settingsNode(const std::vector<Setting>& settings);

/// A value for that address. Without `show`, any playlist name passes.
std::optional<Value> readValueFor(Reader& reader, const yaml::Node* node, const Spec& spec,
                                  const ShowDescription* show);

}  // namespace pvj
