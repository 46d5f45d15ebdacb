#pragma once

#include <map>

#include "formats/set/set_file.hpp"

namespace pvj {

/// A set as it is to stand in one folder with all that it uses.
struct SetPack {
    SetFile set;                       ///< With every path inside that folder.
    std::map<Path, Path> originals;    ///< By the copy's path.
    std::vector<std::string> lacking;  ///< Messages about what the pack cannot hold.
};

/// It reads folders, and writes nothing. `folder` must be absolute.
///
/// Each folder that the set takes pictures from gets a folder of its own under media/, with the same files at the same
/// places below it. So names stay as they are, a glob stays a glob, and every playlist keeps its order.
SetPack planPack(SetFile set, const Path& folder);

}  // namespace pvj
