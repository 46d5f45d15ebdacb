#pragma once

#include <condition_variable>
#include <deque>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>

namespace pvj {

/// A thread that runs jobs in order, for work in which none may be dropped. Whoever posts waits while the stage is
/// full, so this is for an export and never for the frame of a live show. One thread at a time posts.
///
/// After a job has thrown, no other runs, and every call throws the same. The destructor drops the jobs that wait.
class PipelineStage {
public:
    explicit PipelineStage(std::size_t mostWaiting);
    ~PipelineStage();
    PipelineStage(const PipelineStage&) = delete;
    PipelineStage& operator=(const PipelineStage&) = delete;

    void post(std::function<void()> job);
    /// Returns when every job has run.
    void wait();

private:
    void run();

    const std::size_t mostWaiting_;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<std::function<void()>> jobs_;
    bool isRunningJob_ = false;
    bool isClosing_ = false;
    std::exception_ptr failure_;
    std::thread thread_;
};

}  // namespace pvj
