#pragma once

#include "base/diagnostics.hpp"
#include "formats/set/media_files.hpp"

namespace pvj {

/// A commented set that shows the pictures of a folder with all the shipped looks. `written` is how the set names that
/// folder. With `Subfolders::No` each subfolder that has pictures is an act of its own, after that of the folder's own
/// files. Otherwise there is one act of them all. Nothing if there are no pictures. It waits for the disk.
std::optional<std::string> folderSetText(const Path& folder, const std::string& written, Subfolders subfolders,
                                         Diagnostics& diagnostics);

}  // namespace pvj
