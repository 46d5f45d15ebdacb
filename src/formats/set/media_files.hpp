#pragma once

#include <vector>

#include "picture/media_names.hpp"

namespace pvj {

/// The files that a playlist item stands for, in natural order: a file is itself, a folder its pictures, a glob its
/// matches. A name that is not there as written is looked for in other letter cases, and with \ as /.
std::vector<std::string> findMedia(const Path& item);

/// All that the reader of a set asks about one item.
struct FoundMedia {
    std::vector<std::string> files{};
    bool isFolder = false;
    bool isKnown = true;  ///< False if its disk did not answer in time.
};
FoundMedia lookUpMedia(const Path& item);

}  // namespace pvj
