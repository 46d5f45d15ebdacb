#pragma once

#include "formats/set/set_file.hpp"
#include "live/files/disk.hpp"

namespace pvj {

/// Unsaved work that the show no longer has, as after a signal, a crash or a reload that collided with it. A draft is
/// an ordinary set in the state folder, named after its set and the time. Engine thread only.
class Drafts {
public:
    /// Finds the drafts on a worker, and says in the log how to open the newest.
    explicit Drafts(Disk& disk);

    static Path folder();
    static bool isDraft(const Path& set) { return set.parent_path() == folder(); }

    /// `original` is the path of the set that was changed.
    void keep(SetFile set, const Path& original);
    /// The same, for work from that time. It waits for the disk, on any thread, and throws Failure.
    static void write(SetFile set, const Path& original, std::chrono::system_clock::time_point time, Log& log);
    bool isWriting() const { return writing_ > 0; }

    /// The newest that has not been answered. Empty if there is none.
    Path offered();
    /// All that are known to be there, oldest first.
    const std::vector<Path>& all();
    /// Deletes the one on offer, or else offers no more until the next start.
    void decline(bool removes);
    void remove(const Path& draft);

private:
    /// Takes in the drafts that workers have found or written.
    void takeFound();

    Disk& disk_;
    int writing_ = 0;
    std::chrono::system_clock::time_point lastTime_;
    std::vector<Path> all_, unanswered_;  ///< Oldest first.
    Mailbox<Path> found_{0};
    WorkerPool finder_;
};

}  // namespace pvj
