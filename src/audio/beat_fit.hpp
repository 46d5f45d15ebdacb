#pragma once

#include <vector>

#include "audio/beat_grid.hpp"
#include "audio/onset_history.hpp"

namespace pvj {

/// The exact tempo of the last five seconds, and the places where their beats may lie.
///
/// Folding cuts an onset curve into pieces of one beat and averages them. At the right tempo the hits of all pieces
/// fall together, so the tempo whose fold has the most contrast wins. That holds for any rhythm, swung or straight.
/// Newer onsets weigh more.
///
/// Two signs then tell the beat from the places between beats. One is a loud low hit, which finds the kick of techno
/// and house. The other is a snare on every second beat, which finds the beat of a breakbeat, whose kicks often lie
/// off it. Off-beat hats and bass come after every beat alike, so they do not give that sign.
struct BeatFit {
    struct Place {
        BeatGrid grid;        ///< Its whole numbers fall on this place. Its time is the middle of what was measured.
        double strength = 0;  ///< Both signs together.
        /// Whether it sounds in the last two seconds about as much as in the two before. If not, drums have just
        /// stopped or started, and the fit rests on few hits.
        bool isEven = false;
    };

    std::vector<Place> places;  ///< The strongest first. There are none if nothing repeats at such a tempo.
};

/// The history must hold some seconds. Tries tempos within 5% of `roughBpm`.
BeatFit fitBeat(const OnsetHistory& history, double roughBpm);

}  // namespace pvj
