#pragma once

#include "base/system/system.hpp"
#include "base/threads/mailbox.hpp"
#include "base/threads/worker_pool.hpp"
#include "gl/objects.hpp"

namespace pvj {

/// Makes a GL context that shares with its owner's, current on the calling thread for as long as the result lives.
using ContextMaker = std::function<std::shared_ptr<void>()>;

/// Compiles GL programs while the frames go on. A driver's compiler cannot be stopped, so each job gets a thread of its
/// own, at a low priority, and a slow or hung job holds back no other. The owner decides how many jobs to start.
///
/// The destructor waits for every job, so this is the last member of its owner. Only the owner's thread calls `start`
/// and `takeFinished`.
template <typename Result>
class CompileThreads {
public:
    CompileThreads(Log& log, ContextMaker makeContext) : makeContext_(std::move(makeContext)), threads_(log) {}

    /// Returns at once. The job makes its GL calls inside `withContext`, and puts its failures into its result.
    void start(std::function<Result()> job) {
        threads_.post(std::to_string(++jobsStarted_), [this, run = std::move(job)] {
            lowerThreadPriority();
            finished_.post(run(), 0);
        });
    }
    /// Runs `work` in a context of the calling thread's own or, without a ContextMaker, in the current context.
    void withContext(const std::function<void()>& work) const {
        const std::shared_ptr<void> context = makeContext_ ? makeContext_() : nullptr;
        work();
        // Another context may use a program only once the commands that made the program have finished.
        glFinish();
    }
    /// The results of the jobs that have ended since the last call.
    std::vector<Result> takeFinished() { return finished_.collect().items; }

private:
    ContextMaker makeContext_;
    std::int64_t jobsStarted_ = 0;
    Mailbox<Result> finished_{0};
    WorkerPool threads_;
};

}  // namespace pvj
