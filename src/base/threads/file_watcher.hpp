#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <set>

#include "base/files.hpp"
#include "base/threads/worker_pool.hpp"

namespace pvj {

/// Notices changes to files and folders, for every part of the program. Any thread may use it, and none waits for a
/// disk.
///
/// It asks for each path's status ten times a second. That sees a save in place and a save by rename alike, and works
/// on sticks and network disks, which send no notice. Each disk is checked by a job of its own, so one that stalls
/// delays only its own paths.
class FileWatcher {
public:
    enum class Change {
        None,
        /// A path has been checked for the first time. The file may have changed since its owner read it.
        FirstCheck,
        Changed,
    };

    /// One owner's paths. It must not outlive its watcher.
    class Watch {
    public:
        explicit Watch(FileWatcher& watcher) : watcher_(watcher) {}
        ~Watch() { setPaths({}); }
        Watch(const Watch&) = delete;
        Watch& operator=(const Watch&) = delete;

        void setPaths(std::set<std::string> paths);
        /// What has happened since the last call. A change is reported once it has settled.
        Change takeChange();
        /// 0 for a path that is not there, or has not been checked yet.
        Revision revision(const std::string& path) const;

    private:
        friend class FileWatcher;
        void noteChange(Change change, std::int64_t round);
        void settle(std::int64_t round);

        FileWatcher& watcher_;
        std::set<std::string> paths_;
        Change unsettled_ = Change::None, settled_ = Change::None;
        std::int64_t firstChangeRound_ = 0, lastChangeRound_ = 0;
    };

    explicit FileWatcher(Log& log, WorkerPool::Mode mode = WorkerPool::Mode::Threads)
        : log_(log), workers_(log, mode) {}

    /// Starts a round of checks if one is due. Call it every frame.
    void poll(double now);

private:
    struct Watched {
        std::set<Watch*> watches;
        std::optional<FileStatus> status;
    };
    struct RunningCheck {
        double startedAt = 0;
        std::string firstPath;
        bool wasReported = false;
    };

    std::map<std::string, std::vector<std::string>> startRound(double now);
    void checkDisk(const std::string& disk, const std::vector<std::string>& paths, std::int64_t round);

    Log& log_;
    mutable std::mutex mutex_;  ///< Guards the members below and those of every Watch. It is never held over a disk.
    std::map<std::string, Watched> paths_;
    std::map<std::string, RunningCheck> running_;  ///< By disk.
    std::int64_t round_ = 0;
    std::optional<double> roundStartedAt_;
    WorkerPool workers_;
};

}  // namespace pvj
