#pragma once

#include <vector>

#include "audio/onset_history.hpp"

namespace pvj {

/// How well each tempo explains the onsets of the last few seconds.
///
/// A tempo's score is the correlation of the onsets with themselves 1, 2 and 4 beats earlier. A syncopated rhythm may
/// repeat after three or six sixteenths as well, but only the true tempo also meets the half bar and the bar. Each
/// range of frequencies has an equal say, so voices that cover one range leave the other two.
class TempoScores {
public:
    explicit TempoScores(const OnsetHistory& history);

    /// About 0 for noise, and 1 for a sound that is the same on every beat.
    double at(double bpm) const;
    /// The best tempo from 89 to 178 BPM. That is one octave, so that half and double tempo never compete.
    double bestBpm() const;

private:
    double lagSeconds_;                 ///< From one correlation to the next.
    std::vector<double> correlations_;  ///< By lag, from 0.
};

}  // namespace pvj
