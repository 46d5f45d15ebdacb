#pragma once

#include <vector>

#include "audio/beat_guess.hpp"
#include "input/heard_music.hpp"

namespace pvj {

/// Keeps several guesses at the beat alive, and follows one of them.
///
/// Wherever the model points to a beat that no guess covers, a new one starts. Each rival adds up the time by which it
/// has had more support than the leader, and takes over once that is enough. It needs more the longer the leader has
/// been right, more again if it is only another reading of the same music, and most in a breakdown.
class BeatTracker {
public:
    /// `isFull`: whether the music is near its recent peak.
    void step(const Chances& chances, bool isFull);
    void markDrop();

    /// At the end of the last step. Nothing until a beat is found. It runs on at the same tempo through a breakdown,
    /// and is nothing again after a minute with no beat.
    std::optional<HeardBeat> beat() const;
    /// Sets what `music` says of the beat.
    void describe(HeardMusic& music) const;
    /// How far the model agreed with the beat in the last step, from 0 to 1.
    double support() const { return leader_ ? leader_->support() : 0; }
    /// The same for the beat and the bar together.
    double agreement() const { return leader_ ? support() * leader_->bars().agreement() : 0; }

private:
    struct Rival {
        BeatGuess guess;
        double leadSeconds = 0;
    };

    void stepRivals(const Chances& chances, bool isFull);
    void addRival(const Chances& chances);
    double leadNeededBy(const BeatGuess& rival) const;
    void changeLeader();
    /// Keeps the count from going back when the leader, or its bar, has changed.
    void countOnFrom(double beatBefore);
    /// The jump counts as a correction in multiples of `unit` beats. The rest of it is the music's own move.
    void correctCount(double beatBefore, double unit);
    void startTrack();

    std::optional<BeatGuess> leader_;
    std::vector<Rival> rivals_;
    double phrasesBefore_ = 0;  ///< Beats of whole phrases that are added to the leader's count.
    double lastBeat_ = 0;
    double rightSeconds_ = 0;           ///< For which the model has supported the leader.
    double lostSeconds_ = 0;            ///< Since it last did.
    std::optional<double> settledBpm_;  ///< The tempo of this track once it was sure.
    int track_ = 0;
    double corrections_ = 0;
};

}  // namespace pvj
