#include "base/threads/pipeline_stage.hpp"

namespace pvj {

PipelineStage::PipelineStage(std::size_t mostWaiting) : mostWaiting_(mostWaiting), thread_([this] { run(); }) {}

PipelineStage::~PipelineStage() {
    {
        const std::scoped_lock lock(mutex_);
        isClosing_ = true;
    }
    changed_.notify_all();
    thread_.join();
}

void PipelineStage::post(std::function<void()> job) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return failure_ || jobs_.size() < mostWaiting_; });
    if (failure_) std::rethrow_exception(failure_);
    jobs_.push_back(std::move(job));
    changed_.notify_all();
}

void PipelineStage::wait() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return failure_ || (jobs_.empty() && !isRunningJob_); });
    if (failure_) std::rethrow_exception(failure_);
}

void PipelineStage::run() {
    std::unique_lock lock(mutex_);
    while (!failure_) {
        changed_.wait(lock, [this] { return isClosing_ || !jobs_.empty(); });
        if (isClosing_) return;
        std::function<void()> job = std::move(jobs_.front());
        jobs_.pop_front();
        isRunningJob_ = true;
        lock.unlock();

        std::exception_ptr failure;
        try {
            job();
        } catch (...) {
            failure = std::current_exception();
        }
        job = nullptr;

        lock.lock();
        failure_ = failure;
        isRunningJob_ = false;
        changed_.notify_all();
    }
}

}  // namespace pvj
