#pragma once

#include "formats/yaml/reader.hpp"
#include "venue/venue.hpp"

namespace pvj {

std::vector<std::string> venueKeys();
/// Keys that are left out keep what `venue` has.
void readVenue(Reader& reader, const yaml::Node& root, Venue& venue);

/// A venue as a person wrote it, and as the panel has adjusted it since. The adjustments have a file of their own.
struct VenueFiles {
    Venue written, adjusted;
    Path adjustments;
};
/// With an empty path there is only the adjustments file, in the user's settings.
VenueFiles loadVenue(const Path& file, Diagnostics& diagnostics);
/// Only what differs from `written`.
std::string adjustmentsText(const VenueFiles& venue);

}  // namespace pvj
