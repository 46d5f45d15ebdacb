#pragma once

#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include "base/fault_guard.hpp"
#include "base/system/system.hpp"
#include "base/time.hpp"

namespace pvj {

/// Gives an object a thread of its own, so that the object needs no locks. Any thread may post a task for it.
///
/// The object is made on that thread when the first task comes, and destroyed there. After each round of tasks its
/// `tick(now)` is called. That returns the seconds until it wants the next call, or nothing to sleep until a task
/// comes.
template <typename Service>
class ServiceThread {
public:
    using Task = std::function<void(Service&)>;
    using Maker = std::function<std::unique_ptr<Service>()>;

    /// `name` is the thread's, and stands in warnings.
    ServiceThread(const char* name, Maker make, Log& log)
        : thread_([this, name, maker = std::move(make), &log](const std::stop_token& stop) {
              run(name, maker, log, stop);
          }) {}

    void post(Task task) {
        const std::scoped_lock lock(mutex_);
        tasks_.push_back(std::move(task));
        hasTasks_.notify_one();
    }

    /// Waits for the thread to end. Tasks may still be posted, and are never run. So services that post to each other
    /// are all stopped before any is destroyed.
    void stop() { thread_ = {}; }

private:
    std::vector<Task> waitForTasks(std::optional<double> seconds, const std::stop_token& stop) {
        std::unique_lock lock(mutex_);
        const auto hasAny = [this] { return !tasks_.empty(); };
        if (seconds) {
            hasTasks_.wait_for(lock, stop, std::chrono::duration<double>(*seconds), hasAny);
        } else {
            hasTasks_.wait(lock, stop, hasAny);
        }
        return std::exchange(tasks_, {});
    }

    void run(const char* name, const Maker& make, Log& log, const std::stop_token& stop) {
        constexpr double kSecondsAfterFault = 0.1;
        setThreadName(name);
        const std::string warning = std::string(name) + " failed: ";
        std::unique_ptr<Service> service;
        std::optional<double> rest;
        while (true) {
            const std::vector<Task> tasks = waitForTasks(rest, stop);
            if (stop.stop_requested()) return;
            if (!service && !attempt(log, warning, [&] { service = make(); })) continue;
            for (const Task& task : tasks) attempt(log, warning, [&] { task(*service); });
            if (!attempt(log, warning, [&] { rest = service->tick(steadySeconds()); })) rest = kSecondsAfterFault;
        }
    }

    std::mutex mutex_;
    std::condition_variable_any hasTasks_;
    std::vector<Task> tasks_;
    std::jthread thread_;
};

}  // namespace pvj
