#pragma once

#include <string>

#include "base/files.hpp"

namespace pvj {

/// Writes a set with one empty act into `ownFolder`, under a free name near `name`, and returns its path. It has all
/// the shipped looks, or else one blank look. It waits for the disk, and throws Failure.
Path writeNewSet(const std::string& name, bool hasShippedLooks);

}  // namespace pvj
