#pragma once

#include "base/files.hpp"

namespace pvj {

inline constexpr std::size_t kMaxPlaylistFiles = 100'000;

/// By its name: a known ending in any letter case, and not hidden.
bool isMediaFile(const Path& file);

/// A clip or a GIF.
bool hasClipEnding(const Path& file);

/// By file name, in natural order.
void sortByName(std::vector<std::string>& files);

/// The paths in a folder, in natural order, without hidden ones.
std::vector<std::string> entriesOf(const Path& folder);

}  // namespace pvj
