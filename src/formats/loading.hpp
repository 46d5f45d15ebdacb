#pragma once

#include "base/log.hpp"
#include "formats/set/set_file.hpp"
#include "formats/venue/venue_file.hpp"
#include "show/show.hpp"

namespace pvj {

// Loading as the commands need it: each reports a file's problems, and throws Failure if any is an error.

std::vector<std::string> shippedSetNames();
/// The file or folder itself if it is there, or the set that was saved from that folder's show. Else a shipped set of
/// that name. Empty stands for the demo.
Path findSet(const std::string& argument);

SetFile loadSetOrFail(const Path& path, Log& log);
VenueFiles loadVenueOrFail(const Path& file, Log& log);

/// Reads the ADDRESS=VALUE of each --set, for that show. Throws UsageError.
std::vector<Setting> readOverrides(const std::vector<std::string>& overrides, const Show& show);

}  // namespace pvj
