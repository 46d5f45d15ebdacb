#pragma once

#include "formats/yaml/reader.hpp"
#include "venue/venue.hpp"

namespace pvj {

/// The top-level keys of a venue file.
std::vector<std::string> venueFileKeys();
/// Keys that are left out keep what `venue` has.
void readVenue(Reader& reader, const yaml::Node& root, Venue& venue);
/// The keys in which `venue` differs from `base`, as a file.
std::string venueText(const Venue& venue, const Venue& base = {});

/// A venue as a person wrote it, and as the panel has adjusted it since. The adjustments have a file of their own.
struct VenueFiles {
    Venue written, adjusted;
    bool adjustmentsAreDamaged = false;  ///< They were left out, with warnings.
    Path file{};                         ///< Empty for the machine's own settings.
    bool operator==(const VenueFiles&) const = default;
};

/// Beside the venue file. With an empty path, in the user's settings.
Path adjustmentsFile(const Path& venueFile);
/// With an empty path there is only the adjustments file.
VenueFiles loadVenue(const Path& file, Diagnostics& diagnostics);
std::string adjustmentsText(const VenueFiles& venue);

}  // namespace pvj
