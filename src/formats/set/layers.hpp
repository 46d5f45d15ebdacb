#pragma once

#include "formats/set/flat_parts.hpp"
#include "formats/set/set_file.hpp"

namespace pvj {

/// Reads one entry of `layers` into `show`. `schema` knows the set's playlists.
void readLayer(Reader& reader, const yaml::Node& node, const Schema& schema, const SetOptions& options,
               SetWithValues& show, LooksOfParts& looks);

/// The words of a `{text: ...}`.
std::optional<std::string> readTextMap(Reader& reader, const yaml::Node& node);

}  // namespace pvj
