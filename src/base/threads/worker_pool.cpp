#include "base/threads/worker_pool.hpp"

#include <condition_variable>
#include <deque>
#include <map>
#include <mutex>
#include <thread>

#include "base/fault_guard.hpp"

namespace pvj {
namespace {

/// With this many queues busy, such as on stuck disks, further queues wait for a thread.
constexpr std::size_t kMaxThreads = 64;
constexpr std::chrono::seconds kIdleThreadLifetime{5};

}  // namespace

struct WorkerPool::State : std::enable_shared_from_this<State> {
    State(Log& logIn, Mode modeIn) : log(logIn), mode(modeIn) {}

    Log& log;
    const Mode mode;
    std::mutex mutex;
    std::condition_variable workArrived, threadEnded;
    /// The waiting jobs of each busy queue. A queue stays here while its last job runs.
    std::map<std::string, std::deque<Job>> queues;
    std::deque<std::string> unclaimed;  ///< Busy queues that no thread has taken yet.
    std::size_t threads = 0, idleThreads = 0;
    bool closing = false;

    void runJob(const Job& job) { attempt(log, "", job); }

    void post(const std::string& queue, Job job, bool replacesWaiting) {
        if (mode == Mode::Inline) return runJob(job);
        std::unique_lock lock(mutex);
        const auto [entry, isNew] = queues.try_emplace(queue);
        if (replacesWaiting) entry->second.clear();
        entry->second.push_back(std::move(job));
        if (!isNew) return;
        unclaimed.push_back(queue);
        workArrived.notify_one();
        if (unclaimed.size() <= idleThreads || threads == kMaxThreads) return;
        // Starting a thread can take milliseconds, so the lock is released first. The thread is counted before that,
        // so that other posts do not start one for the same queue, and the pool's destructor waits for it.
        ++threads;
        ++idleThreads;
        lock.unlock();
        try {
            std::thread([self = shared_from_this()] { self->work(); }).detach();
        } catch (...) {
            lock.lock();
            forgetThread();
            throw;
        }
    }

    /// The caller holds the lock.
    void forgetThread() {
        --idleThreads;
        --threads;
        threadEnded.notify_all();
    }

    void work() {
        std::unique_lock lock(mutex);
        for (;;) {
            workArrived.wait_for(lock, kIdleThreadLifetime, [this] { return closing || !unclaimed.empty(); });
            if (unclaimed.empty()) break;
            const auto queue = queues.find(unclaimed.front());
            unclaimed.pop_front();
            --idleThreads;
            while (!queue->second.empty()) {
                Job job = std::move(queue->second.front());
                queue->second.pop_front();
                lock.unlock();
                runJob(job);
                job = nullptr;  // Outside the lock, since the job's captures may be slow to destroy.
                lock.lock();
            }
            queues.erase(queue);
            ++idleThreads;
        }
        forgetThread();
    }
};

WorkerPool::WorkerPool(Log& log, Mode mode) : state_(std::make_shared<State>(log, mode)) {}

WorkerPool::~WorkerPool() {
    std::unique_lock lock(state_->mutex);
    state_->closing = true;
    state_->workArrived.notify_all();
    state_->threadEnded.wait(lock, [this] { return state_->threads == 0; });
}

void WorkerPool::post(const std::string& queue, Job job) {
    state_->post(queue, std::move(job), false);
}

void WorkerPool::postLatest(const std::string& queue, Job job) {
    state_->post(queue, std::move(job), true);
}

bool WorkerPool::isBusy(const std::string& queue) const {
    const std::scoped_lock lock(state_->mutex);
    return state_->queues.contains(queue);
}

}  // namespace pvj
