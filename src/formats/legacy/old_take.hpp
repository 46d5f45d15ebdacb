#pragma once

#include "base/files.hpp"
#include "formats/legacy/old_autopilot.hpp"

namespace pvj::legacy {

/// What a take of version 1 or 2 has in place of today's sets, states and decisions.
///
/// Version 2 has `d JSON` for the live look's set, `o JSON` for a list of the other looks' sets, and `s JSON`. Version
/// 1 has lines of YAML, each behind a |, and then a bare `s`. Neither has the autopilot's decisions, so the autopilot
/// of that time plays along.
class OldTake {
public:
    OldTake(Path file, std::function<void(const std::string&)> warn) : file_(std::move(file)), warn_(std::move(warn)) {}

    static bool isItsLine(std::string_view line);
    /// Gives the state that the line ends, if it ends one. Throws Failure.
    std::optional<ShowState> read(std::string_view line);
    /// Just before the command is applied.
    void notice(const Command& command, const Show& show) { autopilot_.notice(command, show); }
    void hear(const std::optional<Loudness>& loudness) { autopilot_.hear(loudness); }
    Pilot& pilot() { return autopilot_; }

private:
    ShowState readVersion1();

    Path file_;
    std::function<void(const std::string&)> warn_;
    std::string yaml_;
    Shared<Set> liveSet_;
    StateSets otherSets_;
    OldAutopilot autopilot_{{}};
};

}  // namespace pvj::legacy
