#pragma once

#include "audio/beat_fit.hpp"
#include "audio/steady_grid.hpp"

namespace pvj {

/// Keeps a grid on the beat of one track.
///
/// Each update fits the beat near the running tempo, and takes the place that continues the running grid. While no
/// clear drums are heard there, the grid runs on at its steady tempo. Fills and syncopation make a wrong place look the
/// better for a moment, so the running place builds up a lead while it is the strongest, and another takes over only
/// when that lead is used up.
class BeatFollower {
public:
    /// The caller updates this often.
    static constexpr double kUpdateSeconds = 0.25;

    explicit BeatFollower(const BeatFit::Place& place);

    void update(const OnsetHistory& history);
    /// Its count jumps when another place takes over.
    const BeatGrid& grid() const { return grid_; }
    /// Since drums were last followed.
    double heldSeconds() const { return heldSeconds_; }
    /// Whether a place is about as strong as this track's drums.
    bool isAsStrongAsDrums(const BeatFit::Place& place) const;

private:
    bool continuesGrid(const BeatGrid& fit) const;
    void updateLead(double strengthOnBeat, double rivalStrength);
    void updateUsualStrength(const BeatFit::Place& onBeat, double rivalStrength);
    void takeFit(const BeatGrid& fit);
    void hold();

    BeatGrid grid_;
    SteadyGrid steady_;
    double usualStrength_;
    double leadSeconds_;  ///< How long a rival would need if nothing at all were heard on the beat.
    double heldSeconds_ = 0;
    double drumsSeconds_ = 0;  ///< How long drums have been heard on the beat without a break.
};

}  // namespace pvj
