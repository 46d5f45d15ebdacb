#pragma once

#include "live/files/crash_state.hpp"
#include "live/files/take_file.hpp"
#include "live/play_options.hpp"

namespace pvj {

/// What a performance starts from.
struct Start {
    Setup setup;
    std::optional<ShowState> state{};
    SetWithValues set{};               ///< To start from its beginning, if there is no state.
    std::vector<Setting> overrides{};  ///< Still to be applied.
    std::shared_ptr<CrashState> crashState{};
    std::shared_ptr<TakeFile> take{};  ///< For --record.
};

/// Reads the files, and what a crashed run left. A wrong file or option throws Failure or UsageError. It waits for the
/// disks.
Start startByHand(const PlayOptions& options, Log& log);

/// From what the supervisor kept. It touches no disk, and nothing makes it fail: the files are read later, like any
/// edit.
Start startAgain(const PlayOptions& options, Setup setup, std::optional<ShowState> state, Log& log);

}  // namespace pvj
