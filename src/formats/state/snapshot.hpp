#pragma once

#include "formats/set/set_file.hpp"
#include "show/show.hpp"

namespace pvj {

/// A running show at one moment. Saved state is one, and a take starts with one.
struct Snapshot {
    Path path;  ///< Of the set that was playing.
    SetFile set;
    Progress progress;
    std::vector<Setting> surface;  ///< Solo, bank and the like, which a set cannot hold.
};

Snapshot snapshotOf(const Show& show, const Path& path);
/// A show that goes on from there.
Show resumed(const Snapshot& snapshot);

std::string snapshotText(const Snapshot& snapshot);
/// Nothing if it has errors.
std::optional<Snapshot> readSnapshot(const std::string& text, const Path& file, Diagnostics& diagnostics);

}  // namespace pvj
