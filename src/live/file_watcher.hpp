#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <thread>

#include "base/files.hpp"
#include "base/log.hpp"

namespace pvj {

/// Looks at files and folders a few times a second, on a thread of its own. Asking by name sees a save in place and
/// a save by rename alike, and works on any file system.
class FileWatcher {
public:
    /// `onChange` runs on that thread, once a change has settled. What it throws becomes a warning.
    FileWatcher(std::vector<Path> paths, std::function<void()> onChange, Log& log);

    /// From any thread. Starting to watch a path is no change.
    void watch(std::vector<Path> paths);
    /// A save of the program's own, which is no change. It waits for the disk. Throws Failure.
    void saveUnseen(const Path& file, std::string_view bytes);

private:
    bool lookForChanges();
    void run(const std::stop_token& stop);

    std::function<void()> onChange_;
    Log& log_;
    std::mutex mutex_;
    std::vector<Path> paths_;
    std::mutex diskMutex_;  ///< Held across disk access, so the frame thread never takes it.
    std::map<Path, Revision> revisions_;
    std::jthread thread_;
};

}  // namespace pvj
