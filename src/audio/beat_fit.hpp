#pragma once

#include <vector>

#include "audio/beat_grid.hpp"
#include "audio/onset_history.hpp"

namespace pvj {

/// The exact tempo of the last five seconds, and the places where their beats may lie.
///
/// Folding cuts an onset curve into pieces of one beat and averages them. At the right tempo the hits of all pieces
/// fall together, so the tempo whose fold has the most contrast wins. That holds for any rhythm, swung or straight.
/// The peaks of the folded accents are then the places that could be the beat. Newer onsets weigh more.
struct BeatFit {
    struct Place {
        BeatGrid grid;      ///< Its whole numbers fall on this place. Its time is the middle of what was measured.
        double accent = 0;  ///< The mean accent there, above that of the whole beat.
        /// The smaller of the accents in the last two seconds and in the two before, as a share of the larger. It is
        /// low where drums have just stopped or started, and the fit rests on few hits.
        double evenness = 0;
    };

    /// How alike the pieces are: about 0 for noise, and 1 if they are all the same.
    double clarity = 0;
    std::vector<Place> places;  ///< The strongest first. Silence has none.
};

/// Tries tempos within 5% of `roughBpm`.
BeatFit fitBeat(const OnsetHistory& history, double roughBpm);

}  // namespace pvj
