#pragma once

#include <map>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "show/set/set.hpp"

namespace pvj {

// Both of these wait for the disks.

/// The files and folders that the set names, and that are not there. Each stands once.
std::vector<std::string> lostPathsOf(const Set& set);

/// The new place of each of `lost` that can be found, given that `one` of them is now in `folder`, or is that folder.
std::map<std::string, std::string> findAgain(const std::vector<std::string>& lost, const std::string& one,
                                             const Path& folder);

}  // namespace pvj
