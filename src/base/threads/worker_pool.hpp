#pragma once

#include <functional>
#include <memory>
#include <string>

#include "base/log.hpp"

namespace pvj {

/// Threads for work that the frame must not wait for, such as reading and saving files.
///
/// Jobs go into named queues. Those of one queue run in order, and each queue has a thread of its own while it has
/// work, so a job that is stuck on a disk holds only its own queue. A job that throws becomes a warning.
///
/// The destructor waits for every job. So a pool is the last member of its owner, and its jobs may use the others.
/// Any thread may post.
class WorkerPool {
public:
    enum class Mode {
        Threads,
        Inline,  ///< Each job runs at once, on the thread that posts it. Tests on a fake clock use this.
    };
    using Job = std::function<void()>;

    explicit WorkerPool(Log& log, Mode mode = Mode::Threads);
    ~WorkerPool();
    WorkerPool(const WorkerPool&) = delete;
    WorkerPool& operator=(const WorkerPool&) = delete;

    void post(const std::string& queue, Job job);
    /// Replaces the jobs that wait in that queue, so that a slow disk cannot pile them up.
    void postLatest(const std::string& queue, Job job);
    /// Whether a job of that queue is running or waiting.
    bool isBusy(const std::string& queue) const;
    /// Destroys something whose destructor may wait, such as a decoder with a thread of its own.
    void dispose(const std::string& queue, std::shared_ptr<void> thing) {
        post(queue, [held = std::move(thing)]() mutable { held.reset(); });
    }

private:
    struct State;
    std::shared_ptr<State> state_;
};

}  // namespace pvj
