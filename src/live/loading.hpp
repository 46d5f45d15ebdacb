#pragma once

#include "devices/osc/osc_port.hpp"
#include "formats/set/set_file.hpp"
#include "formats/venue_file.hpp"
#include "live/play_options.hpp"

namespace pvj {

std::vector<std::string> shippedSetNames();
/// The file or folder itself if it is there, else a shipped set of that name. Empty stands for the demo.
Path findSet(const std::string& argument);

/// Reports the set's problems, and throws Failure if any is an error.
SetFile loadSetOrFail(const Path& path, Log& log);

VenueFiles loadVenueOrFail(const Path& file, Log& log);

/// Reads each ADDRESS=VALUE. Throws UsageError.
std::vector<Setting> readOverrides(const std::vector<std::string>& overrides, const ShowDescription& show);

/// Throws UsageError.
OscSettings oscSettings(const OscOptions& options, OscSettings settings = {});

/// The command line outranks the venue file. Throws UsageError.
Venue withOptions(Venue venue, const PlayOptions& options);

Path learnedMappingFile();

/// Every mapping that plays a set, in rising order of precedence: the default keys, the shipped profiles, the set's
/// mappings, `extra` from the command line, the set's own bindings, and what was learned.
std::vector<Mapping> gatherMappings(const SetFile& set, const std::vector<Path>& extra, Diagnostics& diagnostics);

/// The same for --mapping arguments. Reports the problems, and throws Failure if any is an error.
std::vector<Mapping> gatherMappingsOrFail(const SetFile& set, const std::vector<std::string>& references, Log& log);

}  // namespace pvj
