#pragma once

#include "show/description.hpp"

namespace pvj {

/// The index into `playlist.sources` at any position, however far out or negative. A shuffle plays every file once per
/// round, in a new order each round, and never the same file twice running. The playlist must not be empty.
std::size_t sourceIndexAt(const PlaylistDescription& playlist, std::uint64_t seed, std::int64_t position);

inline const SourceSpec& sourceAt(const PlaylistDescription& playlist, std::uint64_t seed, std::int64_t position) {
    return (*playlist.sources)[sourceIndexAt(playlist, seed, position)];
}

}  // namespace pvj
