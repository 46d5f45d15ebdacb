#pragma once

#include <string>
#include <vector>

#include "base/files.hpp"
#include "venue/venue.hpp"

namespace pvj {

// The venues that are saved from the panel. Each is an ordinary venue file in one folder of the user's settings, and
// its name is that of the file. All but the first two of these wait for the disk, and may throw Failure.

Path namedVenuesFolder();
/// What people call the venue of that file, or with an empty path the machine's own settings.
std::string venueTitle(const Path& file);

std::vector<Path> namedVenues();
/// Returns its file. It never replaces one.
Path saveNamedVenue(const std::string& name, const Venue& venue);
/// Its files are renamed, and not deleted.
void removeNamedVenue(const Path& file);

/// The named venue that was last chosen in the panel, if it is still there. Empty for none.
Path chosenVenue();
/// Any other file than a named venue's counts as none.
void rememberChosenVenue(const Path& file);

}  // namespace pvj
