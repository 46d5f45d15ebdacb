#include "base/worker.hpp"

namespace pvj {

Worker::Worker(Log& log) : log_(log), thread_([this] { run(); }) {}

Worker::~Worker() {
    {
        const std::scoped_lock lock(mutex_);
        closing_ = true;
    }
    changed_.notify_one();
    thread_.join();
}

void Worker::post(const std::string& name, std::function<void()> job) {
    {
        const std::scoped_lock lock(mutex_);
        std::erase_if(jobs_, [&name](const auto& waiting) { return !name.empty() && waiting.first == name; });
        jobs_.emplace_back(name, std::move(job));
    }
    changed_.notify_one();
}

void Worker::run() {
    for (;;) {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [this] { return closing_ || !jobs_.empty(); });
        if (jobs_.empty()) return;
        std::function<void()> job = std::move(jobs_.front().second);
        jobs_.pop_front();
        lock.unlock();
        try {
            job();
        } catch (const std::exception& error) {
            log_.warnOnce(error.what());
        }
    }
}

}  // namespace pvj
