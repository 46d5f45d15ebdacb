#pragma once

#include <functional>
#include <string>
#include <vector>
#include "base/threads/mailbox.hpp"
#include "base/threads/worker_pool.hpp"
#include "panel/files/places.hpp"
#include "panel/widgets/text_fields.hpp"

namespace pvj {

/// The folder that a browser or a dialog is in. It is read on workers, so a folder on a stalled disk does not keep the
/// performer from going to another.
class FolderReader {
public:
    struct Entry {
        Path path;
        bool isFolder = false;
        std::size_t mediaCount =
            0;  ///< Of a folder, the pictures and clips directly in it, once they have been counted.
        Path firstPicture{};
    };
    struct Filter {
        std::function<bool(const Path&)> takesFile{};  ///< It runs on a worker.
        std::string search{};                          ///< Part of a name. With one, subfolders are searched too.
        bool flattens = false;                         ///< The files of all subfolders are listed in place of those.
    };

    explicit FolderReader(Log& log) : workers_(log) {}

    /// A folder, or the one that a file is in.
    void enter(const Path& place, Filter filter);
    /// Once a frame. It reads the folder again now and then, for files that have come.
    void update();
    /// Places, Up, and a field for a path. Returns where the performer wants to go.
    std::optional<Path> drawBar(const ShowView& show, Places& places, TextFields& fields) const;

    /// Empty until the first has been read.
    const Path& folder() const { return listing_.folder; }
    /// Whether the folder that was last asked for has been read.
    bool isCurrent() const { return listing_.turn == turn_; }
    /// Folders first.
    const std::vector<Entry>& entries() const { return listing_.entries; }
    /// Why the last folder that was asked for is not shown, or not whole. Empty if it is.
    const std::string& problem() const { return problem_; }

private:
    struct Listing {
        Path folder{};
        std::vector<Entry> entries{};
        std::string problem{};
        int turn = 0;
    };

    static Listing read(const Path& place, const Filter& filter);
    void startReading(const Path& place, bool isRepeat);

    Filter filter_;
    Listing listing_;
    std::string problem_;
    int turn_ = 0;  ///< Counts the folders asked for. Only the last one is shown.
    double readAt_ = 0;
    Mailbox<Listing> listings_{0};
    WorkerPool workers_;
};

}  // namespace pvj
