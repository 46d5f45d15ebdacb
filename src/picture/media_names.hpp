#pragma once

#include "base/files.hpp"

namespace pvj {

inline constexpr std::size_t kMaxPlaylistFiles = 100'000;

/// By its name: a known ending in any letter case, and not hidden.
bool isMediaFile(const Path& file);

/// A V4L2 device, by any of its names.
inline bool isCamera(const std::string& path) {
    return path.starts_with("/dev/video") || path.starts_with("/dev/v4l/");
}
/// A clip, a GIF or a camera, by its name.
bool isMoving(const Path& file);

/// By file name, in natural order.
void sortByName(std::vector<std::string>& files);

/// The paths in a folder, in natural order, without hidden ones.
std::vector<std::string> entriesOf(const Path& folder);

}  // namespace pvj
