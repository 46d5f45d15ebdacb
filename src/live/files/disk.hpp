#pragma once

#include "base/threads/file_watcher.hpp"
#include "live/files/saver.hpp"

namespace pvj {

/// What all the owners of files share.
struct Disk {
    explicit Disk(Log& logIn, WorkerPool::Mode modeIn = WorkerPool::Mode::Threads)
        : log(logIn), mode(modeIn), watcher(logIn, modeIn), saver(logIn, modeIn) {}

    /// Once a frame, on the engine's thread.
    void poll(double now) {
        watcher.poll(now);
        saver.poll(now);
    }

    Log& log;
    WorkerPool::Mode mode;  ///< For their own workers.
    FileWatcher watcher;
    Saver saver;
};

}  // namespace pvj
