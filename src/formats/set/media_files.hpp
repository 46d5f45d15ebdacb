#pragma once

#include <vector>

#include "picture/media_names.hpp"

namespace pvj {

enum class Subfolders { No, Yes };

/// What a playlist item stands for.
struct FoundMedia {
    std::vector<std::string> files{};
    /// A message for each file that looks like a picture or a clip and is not among them. Past twenty, one for the
    /// rest.
    std::vector<std::string> leftOut{};
    std::vector<std::string> folders{};  ///< Those whose files were listed.
    bool isFolder = false;
    bool isKnown = true;  ///< False if its disk did not answer in time.
};

/// A file is itself, a folder its pictures, and a glob its matches, in natural order. A folder's own pictures come
/// before those of its subfolders. A name that is not there as written is looked for in other letter cases, and with
/// backslashes as slashes. Brackets make a glob only where no name has them.
FoundMedia findMedia(const Path& item, Subfolders subfolders = Subfolders::No);

}  // namespace pvj
