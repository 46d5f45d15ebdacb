#pragma once

#include "base/log.hpp"
#include "formats/state/state_json.hpp"

namespace pvj {

/// A state that has played this long is not what crashes the show.
inline constexpr double kProvenSeconds = 10;
/// After this many starts from a state that did not last so long, the next is from the set.
inline constexpr int kMaxRecoveryAttempts = 3;

/// A performance at one moment: all that a restart needs.
struct Snapshot {
    Setup setup;
    ShowState state;  ///< Its structure is the setup's.
};

/// The performance as it stood a moment ago, kept under XDG_STATE_HOME for after a crash. Every call waits for the
/// disk, so all but `recover` are for a worker, one at a time.
///
/// There are three files. NAME.yaml is the ShowState, which is written twice a second. It names a NAME.*.setup, which
/// is written only when the setup changes. NAME.attempts is locked by the show that saves, so that of two shows of one
/// set only one does at a time, and its length counts the starts from this state that did not last.
class CrashState {
public:
    /// The name that stands for the set on the command line.
    static std::string nameFor(const Path& set);

    explicit CrashState(const std::string& name);
    ~CrashState();
    CrashState(const CrashState&) = delete;
    CrashState& operator=(const CrashState&) = delete;

    /// What a crashed run left, unless it is stale, damaged, or has been followed by crashes of its own. From a file
    /// of version 1, the setup has only the path and the structure.
    std::optional<Snapshot> recover(Log& log);
    /// `hasLasted`: the show has run for long enough that its state is not what crashes it. Throws Failure.
    void write(const Snapshot& snapshot, bool hasLasted);
    /// For a clean exit: the next start is from the set file.
    void discard();

private:
    bool lock();
    Snapshot read() const;
    void removeSetupsBut(const std::string& kept) const;

    std::string name_;
    Path file_, attempts_;
    int lockDescriptor_ = -1;
    bool hasLock_ = false;
    std::optional<Setup> writtenSetup_;
    std::string setupFile_;
};

}  // namespace pvj
