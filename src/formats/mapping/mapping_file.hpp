#pragma once

#include "control/binding.hpp"
#include "formats/yaml/reader.hpp"
#include "params/schema.hpp"

namespace pvj {

std::vector<std::string> mappingKeys();

/// `schema` is that of the set that it will play, if that is known.
Mapping readMapping(Reader& reader, const yaml::Node& root, const Schema* schema);
Mapping loadMapping(const Path& file, const Schema* schema, Diagnostics& diagnostics);

/// The names in the shipped mappings folder, in order.
std::vector<std::string> shippedMappingNames();
/// A bare name is a shipped mapping; anything with a slash or an ending is a path, and gives nothing.
/// Throws Failure for a bare name that is not shipped.
std::optional<Path> shippedMapping(const std::string& reference);

}  // namespace pvj
