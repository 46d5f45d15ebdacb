#pragma once

#include <set>

#include "base/files.hpp"
#include "show/set/set.hpp"

namespace pvj {

/// With no "." or "..", and no slash at its end.
Path normalPath(const Path& path);
/// Both are normal paths. A folder lies in itself.
bool liesIn(const Path& path, const Path& folder);

/// Where the folders that a set takes files from lie in a pack.
///
/// Only the outermost get a place, so one inside another stays there and no file is copied twice. They lie side by side
/// under their own names. If two share a name, or a sorted playlist would play in another order, each lies in a
/// numbered folder instead. The numbers follow the original paths, by which files of one name are sorted.
class PackLayout {
public:
    PackLayout(const std::set<Path>& folders, Path media, const std::vector<PlaylistDescription>& playlists);

    /// For anything in one of the folders.
    Path copyOf(const Path& path) const;

private:
    bool hasDistinctNames() const;
    bool keepsOrderOf(const PlaylistDescription& playlist) const;

    Path media_;
    std::vector<Path> roots_;
    bool isNumbered_ = false;
};

}  // namespace pvj
