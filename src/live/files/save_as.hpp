#pragma once

#include "formats/set/set_file.hpp"
#include "live/files/disk.hpp"

namespace pvj {

/// Writes the set to a file of its own, on a worker. A later call takes the place of one that is still failing.
void saveSetAs(SetFile set, const Path& file, bool mayReplace, Disk& disk);

}  // namespace pvj
