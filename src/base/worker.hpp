#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <thread>

#include "base/log.hpp"

namespace pvj {

/// A thread for work that the frame must not wait for, such as saving. Jobs run in order, and all of them run before
/// the destructor returns. A job that throws becomes a warning.
class Worker {
public:
    explicit Worker(Log& log);
    ~Worker();
    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;

    /// Replaces a waiting job of the same name, so a slow disk cannot pile up saves of one file.
    /// An empty name replaces nothing.
    void post(const std::string& name, std::function<void()> job);

    /// Destroys something whose destructor waits, such as a device with a thread of its own.
    void dispose(std::shared_ptr<void> thing) {
        post("", [held = std::move(thing)]() mutable { held.reset(); });
    }

private:
    void run();

    Log& log_;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<std::pair<std::string, std::function<void()>>> jobs_;
    bool closing_ = false;
    std::thread thread_;
};

}  // namespace pvj
