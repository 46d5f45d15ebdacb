#pragma once

#include <vector>

#include "base/files.hpp"

namespace pvj {

inline constexpr std::size_t kMostPlaylistFiles = 100'000;

/// By its name: a known ending in any letter case, and not hidden.
bool isMediaFile(const Path& file);

/// The files that a playlist item stands for, in natural order: a file is itself, a folder its pictures, a glob its
/// matches. A name that is not there as written is looked for in other letter cases, and with \ as /.
std::vector<std::string> findMedia(const Path& item);

/// By file name, in natural order.
void sortByName(std::vector<std::string>& files);

}  // namespace pvj
