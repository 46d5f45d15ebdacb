#pragma once

#include <optional>

#include "audio/beat_fit.hpp"
#include "audio/steady_grid.hpp"
#include "audio/tempo_scores.hpp"

namespace pvj {

/// Decides when to take up a beat, follow it, hold it, change to another and give up.
///
/// A tempo is taken up once it has scored well for a second. From then on each update fits the beat near that tempo,
/// and follows the accent that lies nearest the running grid. While there is no clear accent there, the grid runs on
/// unchanged. Another tempo, or another place in the beat, takes over only after it has been much the better for
/// seconds, since fills and syncopation make the wrong one look better for a moment.
class BeatLock {
public:
    /// The caller updates this often.
    static constexpr double kUpdateSeconds = 0.25;

    void update(const OnsetHistory& history);
    /// Nothing while not locked. Its counts may jump when another tempo or place takes over.
    const std::optional<BeatGrid>& grid() const { return grid_; }

private:
    void considerOtherTempo(const OnsetHistory& history);
    void follow(const BeatFit& fit);
    bool considerOtherPlace(const BeatFit::Place& strongest, double accentOnBeat);
    void startAt(const BeatFit::Place& place);

    std::optional<BeatGrid> grid_;
    SteadyGrid steady_{{}};
    double usualAccent_ = 0;  ///< On the beat, while it is followed.
    double heldSeconds_ = 0;
    double otherBpm_ = 0;
    double otherTempoSeconds_ = 0;  ///< How long `otherBpm_` has been the better.
    double otherPlaceSeconds_ = 0;
};

}  // namespace pvj
