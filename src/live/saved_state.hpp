#pragma once

#include "base/worker.hpp"
#include "formats/state/snapshot.hpp"

namespace pvj {

/// The show as it stood a moment ago, kept under XDG_STATE_HOME for after a crash. Of two shows of one set, only the
/// first keeps any.
class SavedState {
public:
    /// `set` is the one on the command line.
    SavedState(const Path& set, Log& log);
    ~SavedState();
    SavedState(const SavedState&) = delete;
    SavedState& operator=(const SavedState&) = delete;

    /// What a crashed run left, unless it is stale, damaged, or has been followed by crashes of its own.
    std::optional<Snapshot> recover();
    /// Once a frame. Saves twice a second, on a worker.
    void keep(const Show& show, const Path& path, double now);
    /// For a clean exit.
    void discard();

private:
    Log& log_;
    Path file_, attempts_;
    int lock_ = -1;
    std::optional<double> startedAt_;
    double savedAt_ = 0;
    bool proven_ = false;
    std::unique_ptr<Worker> worker_;
};

}  // namespace pvj
