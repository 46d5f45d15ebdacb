#pragma once

#include <map>
#include <optional>

#include "base/files.hpp"
#include "base/threads/mailbox.hpp"
#include "base/threads/worker_pool.hpp"

namespace pvj {

/// Thrown by a save that must not be tried again, such as one that would replace a file without leave.
class SaveRefused : public Failure {
public:
    using Failure::Failure;
};

/// Runs saves on workers, and tries each again until it succeeds. Engine thread only.
///
/// Saves of one key run one at a time, and a newer one takes the place of one that is waiting or has failed. Each key
/// has a queue of its own, so a stuck disk holds only its own files.
class Saver {
public:
    /// Rises with every save that is asked for. 0 is none.
    using Ticket = std::uint64_t;
    struct Save {
        std::string key;  ///< What is saved, for people to read: "the stored scenes of gig.yaml".
        /// On a worker. It holds copies of all that it needs, and throws if the save is not whole.
        std::function<void()> write;
        /// On the engine's thread, once it is on the disk. This is the only place to say "saved".
        std::function<void(Ticket)> onSaved{};
        /// On the engine's thread, after `write` has thrown SaveRefused.
        std::function<void(Ticket, const std::string& reason)> onRefused{};
        bool removes = false;  ///< It deletes what earlier saves of its key wrote, so nothing is said to be saved.
    };

    Saver(Log& log, WorkerPool::Mode mode) : log_(log), workers_(log, mode) {}

    Ticket save(Save save);
    /// The ticket that the next save will get.
    Ticket nextTicket() const { return lastTicket_ + 1; }
    /// That of the key's newest save that has succeeded.
    Ticket savedTicket(const std::string& key) const;
    /// Once a frame.
    void poll(double now);
    /// A line for each save that has failed or is stuck, for the panel to keep in view.
    std::vector<std::string> failures() const;
    /// Gives each save that has failed one more try, and waits for all at most so long.
    void wait(double seconds);
    /// For the end of the show: gives each save one more try, waits for them at most so long, and names those that
    /// are left.
    void finish(double seconds);

private:
    struct Attempt {
        Save save;
        Ticket ticket = 0;
    };
    struct Entry {
        std::optional<Attempt> waiting, running;
        Ticket saved = 0;
        double startedAt = 0, retryAt = 0;
        std::string failure;
    };
    struct Result {
        std::string key;
        std::string failure{};
        bool isRefused = false;
    };

    void start(Entry& entry);
    void conclude(const Result& result);

    Log& log_;
    std::map<std::string, Entry> entries_;
    Ticket lastTicket_ = 0;
    double now_ = 0;
    Mailbox<Result> results_{0};
    WorkerPool workers_;
};

/// For a file of the program's own that cannot be read: renames it, so that no save overwrites it, and says so. Throws
/// Failure.
void setDamagedFileAside(const Path& file, Log& log);

}  // namespace pvj
