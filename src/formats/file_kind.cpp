#include "formats/file_kind.hpp"

#include "formats/mapping/mapping_file.hpp"
#include "formats/set/set_file.hpp"
#include "formats/venue/venue_file.hpp"

namespace pvj {

FileKind kindOf(const yaml::Node& root) {
    const auto has = [&root](const std::string& key) { return root.find(key) != nullptr; };
    const auto likeness = [&has](const std::vector<std::string>& keys) { return std::ranges::count_if(keys, has); };
    if (has("layers") || has("looks")) return FileKind::Set;
    if ((has("bindings") || has("device")) && likeness(mappingKeys()) >= likeness(setKeys())) return FileKind::Mapping;
    return likeness(venueFileKeys()) >= likeness(setKeys()) ? FileKind::Venue : FileKind::Set;
}

}  // namespace pvj
