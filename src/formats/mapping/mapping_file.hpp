#pragma once

#include "control/binding.hpp"
#include "formats/yaml/reader.hpp"
#include "show/description.hpp"

namespace pvj {

std::vector<std::string> mappingKeys();

/// `show` is the set that it will play, if that is known.
Mapping readMapping(Reader& reader, const yaml::Node& root, const ShowDescription* show);
Mapping loadMapping(const Path& file, const ShowDescription* show, Diagnostics& diagnostics);

/// The names in the shipped mappings folder, in order.
std::vector<std::string> shippedMappingNames();
/// A bare name is a shipped mapping; anything with a slash or an ending is a path, and gives nothing.
/// Throws Failure for a bare name that is not shipped.
std::optional<Path> shippedMapping(const std::string& reference);

}  // namespace pvj
