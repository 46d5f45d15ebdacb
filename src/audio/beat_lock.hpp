#pragma once

#include <optional>

#include "audio/beat_follower.hpp"

namespace pvj {

/// Decides when to take up a tempo, when to change to another, and when to give up.
///
/// A tempo is taken up once it has scored well for a second, and a `BeatFollower` then stays with it. Another tempo
/// must score clearly better for several seconds. If its pulse is much quieter than the drums were, it may be only the
/// melody of a breakdown, so it must last longer still.
class BeatLock {
public:
    /// The caller updates this often.
    static constexpr double kUpdateSeconds = BeatFollower::kUpdateSeconds;

    void update(const OnsetHistory& history);
    /// Nothing while not locked. Its count jumps when another tempo or place takes over.
    std::optional<BeatGrid> grid() const;

private:
    void updateCandidate(const OnsetHistory& history);
    bool mayTakeOver(const BeatFit::Place& place) const;

    std::optional<BeatFollower> follower_;
    double candidateBpm_ = 0;
    double candidateSeconds_ = 0;  ///< How long `candidateBpm_` has scored well enough.
};

}  // namespace pvj
