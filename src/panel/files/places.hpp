#pragma once

#include <optional>
#include "panel/files/recent_list.hpp"
#include "session/show_view.hpp"

namespace pvj {

/// By its ending.
bool isSetFile(const Path& file);
/// With "~" for the home folder.
std::string shortPath(const Path& path);

/// "2026-12-31 at 21:05" for a file that the program has called after its time. Any other name stays as it is.
std::string wordsForTimestamp(const std::string& name);

/// The folders that are one click away: the home folder's usual ones, sticks, and those that were used last.
class Places {
public:
    explicit Places(Log& log) : recent_("recent-folders.txt", log), finder_(log) {}

    /// A button with its menu. Returns the folder that was chosen.
    std::optional<Path> drawButton(const ShowView& show);
    void noteUse(const Path& folder) { recent_.note(folder); }
    /// Where looking for the files of that set starts.
    Path firstFor(const ShowView& show) const;

private:
    struct Found {
        std::vector<Path> usual, drives;
    };

    RecentList recent_;
    Latest<Found> found_;
    WorkerPool finder_;
};

}  // namespace pvj
