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
    ShowState state;  ///< Its sets are the setup's.
    /// False for an older version, whose setup does not hold the set's file as it is read today.
    bool canCompareFile = true;
    std::string remoteKey{};  ///< Phones come back with it after a crash. It is saved apart from the rest.
};

/// The performance as it stood a moment ago, kept under XDG_STATE_HOME for after a crash. Every call waits for the
/// disk, so after the start they are for a worker, one at a time. Unsaved work in a state is never dropped: if the
/// state is not taken up, that work becomes a draft.
///
/// There are up to five files. NAME.yaml is the ShowState, which is written twice a second. It names a NAME.*.setup,
/// which is written only when the setup changes. NAME.attempts is locked by the show that saves, so that of two shows
/// of one set only one does at a time, and its length counts the starts from this state that did not last. NAME.drafted
/// says that the state's work is in a draft already. NAME.key has the remote's key, and only its owner may read it.
class CrashState {
public:
    /// The name of the state for that set: its own or, after Save as or Open, that of the crashed run that was playing
    /// it. The unsaved work of all other crashed runs becomes drafts, so that this start offers it.
    static std::string findFor(const Path& set, Log& log);

    CrashState(const std::string& name, Log& log);
    ~CrashState();
    CrashState(const CrashState&) = delete;
    CrashState& operator=(const CrashState&) = delete;

    /// What a crashed run left, unless it is stale, damaged, or has been followed by crashes of its own. From a file
    /// of version 1, the setup has only the path and the set.
    std::optional<Snapshot> recover();
    /// For a state that is not taken up. Its unsaved work becomes a draft, once.
    void keepAsDraft();
    /// The same, just before the first `write`.
    void keepAsDraftBeforeWriting() { keepsDraftFirst_ = true; }
    /// `hasLasted`: the show has run for long enough that its state is not what crashes it. Throws Failure.
    void write(const Snapshot& snapshot, bool hasLasted);
    /// For a clean exit: the next start is from the set file.
    void discard();

private:
    bool lock();
    /// Whether a run that has ended left it.
    bool isLeftOver();
    bool isStale() const;
    Snapshot read() const;
    std::string readKey() const;
    void writeKey(const std::string& key);
    void setAsideWhole();
    std::vector<Path> setupFiles() const;
    void removeSetupsBut(const std::string& kept) const;

    std::string name_;
    Log& log_;
    Path file_, attempts_, drafted_, keyFile_;
    bool keepsDraftFirst_ = false;
    int lockDescriptor_ = -1;
    bool hasLock_ = false;
    std::optional<Setup> writtenSetup_;
    std::string setupFile_;
    std::optional<std::string> writtenKey_;
};

}  // namespace pvj
