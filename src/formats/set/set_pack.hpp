#pragma once

#include <functional>
#include <map>

#include "formats/set/set_file.hpp"

namespace pvj {

/// A set as it is to stand in one folder with all that it uses.
struct SetPack {
    SetFile set;                     ///< With every path inside that folder.
    std::map<Path, Path> originals;  ///< By the copy's path.
    /// By the copy's path, for each shader that must name its imported pictures otherwise than its original does.
    std::map<Path, std::string> rewritten;
    std::vector<std::string> lacking;  ///< Messages about what the pack cannot hold.
};

/// Throws Failure with the cause unless the file is a picture or a clip that can be shown.
using MediaCheck = std::function<void(const std::string& file)>;

/// It reads folders and files, and writes nothing. `folder` must be absolute.
///
/// A set or a shader from elsewhere can name any file on this machine. So a file is taken only if its content is a
/// picture, a clip or a shader.
///
/// Each folder that the set takes pictures from gets a folder of its own under media/, with the same files at the same
/// places below it. So names stay as they are, a glob stays a glob, and every playlist keeps its order.
SetPack planPack(SetFile set, const Path& folder, const MediaCheck& checkMedia);

}  // namespace pvj
