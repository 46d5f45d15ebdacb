#pragma once

#include <optional>

#include "base/files.hpp"

namespace pvj {

inline constexpr std::size_t kMaxPlaylistFiles = 100'000;

/// By its name: a known ending in any letter case, and not hidden.
bool isMediaFile(const Path& file);

/// What becomes of a file that lies in a playlist's folder.
struct Admission {
    bool plays = false;
    std::string whyNot{};  ///< Empty unless it looks like a picture or a clip, and so will be missed.
};
/// A known ending is taken at its word, so that a large folder is listed without opening its files. Any other file is
/// judged by the desktop's list of file types, which may read its start.
Admission admissionOf(const Path& file);

/// The desktop's words for a file that starts so, such as "PDF document".
std::string describeContent(std::string_view fileStart);

/// By file name, in natural order.
void sortByName(std::vector<std::string>& files);

/// The paths in a folder, in natural order, without hidden ones.
std::vector<std::string> entriesOf(const Path& folder);

}  // namespace pvj
