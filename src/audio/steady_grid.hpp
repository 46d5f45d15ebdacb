#pragma once

#include <vector>

#include "audio/beat_grid.hpp"

namespace pvj {

/// The grid of the longest recent stretch at one tempo.
///
/// Sixteen bars at 90 BPM last 43 s, so staying within 30 ms through them needs the tempo to 0.07%. One fit of a few
/// seconds is not that exact. This class keeps the beat counts of the last 30 s of fits, and lays a least-squares line
/// through as many of the newest as lie on one.
class SteadyGrid {
public:
    explicit SteadyGrid(const BeatGrid& first) : fits_{first} {}

    /// Fits come in order of time, and count the same beats.
    void add(const BeatGrid& fit);
    /// For while the drums play. It soon leaves a stretch when the tempo moves.
    BeatGrid toFollow() const;
    /// For after they stop. It prefers a long stretch, and leaves out the last fits if a drum fill has bent them.
    BeatGrid toHold() const;

private:
    std::vector<BeatGrid> fits_;  ///< Newest first.
};

}  // namespace pvj
