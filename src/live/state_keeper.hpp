#pragma once

#include "live/performance.hpp"
#include "live/supervision/supervisor_link.hpp"

namespace pvj {

/// Twice a second, takes a snapshot of the performance, for the state folder and for the supervisor. Engine thread
/// only.
class StateKeeper {
public:
    /// `supervisor` is null without one.
    StateKeeper(std::shared_ptr<CrashState> file, SupervisorLink* supervisor, Saver& saver)
        : file_(std::move(file)), supervisor_(supervisor), saver_(saver) {}

    /// Once a frame.
    void keep(const Performance& performance, double now);
    /// For a clean exit: the next start is from the set file.
    void discard();

private:
    std::shared_ptr<CrashState> file_;
    SupervisorLink* supervisor_;
    Saver& saver_;
    std::optional<double> startedAt_, keptAt_;
};

}  // namespace pvj
