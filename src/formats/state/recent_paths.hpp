#pragma once

#include <vector>

#include "base/files.hpp"

namespace pvj {

// Lists of the paths that were used last, newest first. Each is a file in the state folder, with a path on each line.
// Both functions wait for the disk.

inline constexpr const char* kRecentSets = "recent-sets.txt";

std::vector<Path> readRecentPaths(const std::string& list);

/// Returns the new list. If that cannot be written, no work is lost, so nobody is told.
std::vector<Path> noteRecentPath(const std::string& list, const Path& path);

}  // namespace pvj
