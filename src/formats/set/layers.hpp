#pragma once

#include "formats/set/set_file.hpp"

namespace pvj {

/// Reads one entry of `layers` into `show`. `schema` knows the set's playlists.
void readLayer(Reader& reader, const yaml::Node& node, const Schema& schema, const SetOptions& options,
               ShowDescription& show);

/// The words of a `{text: ...}`.
std::optional<std::string> readTextMap(Reader& reader, const yaml::Node& node);

}  // namespace pvj
