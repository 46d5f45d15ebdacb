#pragma once

#include <optional>

#include "audio/bar_votes.hpp"

namespace pvj {

/// One guess at the tempo, the beat and the bar.
///
/// A Kalman filter keeps its count and speed on the nearest peak of the model's phase. The longer the music is steady,
/// the less each step moves them, so the tempo becomes exact enough to run on through a breakdown. When the peak stays
/// on one side, as under a moving pitch fader, the filter loosens again.
class BeatGuess {
public:
    /// Where the model's strongest peaks point, if they are clear.
    static std::optional<BeatGuess> fromPeaks(const Chances& chances);

    void step(const Chances& chances);
    void markDrop() { bars_.markDrop(beat_); }

    double bpm() const { return beatsASecond_ * 60; }
    /// Bars and phrases start at its multiples of 4 and 32.
    double beat() const { return beat_ + bars_.shift(); }
    const BarVotes& bars() const { return bars_; }
    /// How far the model agreed in the last step, from 0 to 1.
    double support() const { return support_; }
    /// The same over about the last second.
    double recentSupport() const { return recentSupport_; }
    /// Whether the two are within so many beats, whole ones aside, and within that share of each other's tempo.
    bool isNear(const BeatGuess& other, double beats, double tempoShare) const;

private:
    void predict();
    void correct(double beatsOff, double weight);

    double beat_ = 0;
    double beatsASecond_ = 2;
    double beatVariance_ = 0, covariance_ = 0, speedVariance_ = 0;
    double usualBeatsOff_ = 0;  ///< By which the model has lately been ahead.
    double support_ = 0, recentSupport_ = 0;
    BarVotes bars_;
};

}  // namespace pvj
