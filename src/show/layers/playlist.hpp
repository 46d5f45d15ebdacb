#pragma once

#include "show/set/set.hpp"

namespace pvj {

/// The index into `playlist.sources` at any position, however far out or negative. A shuffle plays every file once per
/// round, in a new order each round, and never the same file twice running. The playlist must not be empty.
std::size_t sourceIndexAt(const PlaylistDescription& playlist, std::uint64_t seed, std::int64_t position);

inline const SourceSpec& sourceAt(const PlaylistDescription& playlist, std::uint64_t seed, std::int64_t position) {
    return (*playlist.sources)[sourceIndexAt(playlist, seed, position)];
}

/// The position that shows `source`, in the round that `position` is in. The search starts at `position`, which finds
/// the picture of an unchanged playlist at once.
std::optional<std::int64_t> positionOfSource(const SourceSpec& source, const PlaylistDescription& playlist,
                                             std::uint64_t seed, std::int64_t position);

/// The last `count` parts of a path, or all of it if it has no more.
std::string_view lastParts(std::string_view path, std::size_t count);
std::size_t partsOf(std::string_view path);

/// The end of the path of the picture at `position`: its file and its folder, and as many more folders as it takes to
/// tell it from the playlist's other files. That stays the same when a show moves to another machine. A text is its
/// words. It is printable, so that it can stand in a file.
std::string pictureName(const PlaylistDescription& playlist, std::uint64_t seed, std::int64_t position);

/// Where the playlist has the picture of that name, in the round of `from`. The search starts at `from`. A file of the
/// same name in another folder will do if there is no better, as after a folder has been renamed.
std::optional<std::int64_t> positionOfPicture(const std::string& name, const PlaylistDescription& playlist,
                                              std::uint64_t seed, std::int64_t from);

}  // namespace pvj
