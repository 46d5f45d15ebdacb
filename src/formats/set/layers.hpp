#pragma once

#include "formats/set/flat_parts.hpp"
#include "formats/set/set_file.hpp"

namespace pvj {

/// Reads one entry of `layers` into `show`. `schema` knows the set's playlists.
void readLayer(Reader& reader, const yaml::Node& node, const Schema& schema, const SetOptions& options,
               SetWithValues& show, LooksOfParts& looks);

/// The words of a `{text: ...}`.
std::optional<std::string> readTextMap(Reader& reader, const yaml::Node& node);

/// The one file under `key` of that map. `ifMissing` says what happens without it.
std::optional<SourceSpec> readPictureFile(Reader& reader, const yaml::Node& layer, std::string_view key,
                                          std::string_view ifMissing, const SetOptions& options);

}  // namespace pvj
