#include "audio/beat_lock.hpp"

#include "audio/tempo_scores.hpp"
#include "base/math.hpp"

namespace pvj {
namespace {

/// A bar at 90 BPM must have come round again before tempos can be told apart.
constexpr double kLeastHeardSeconds = 4.5;
/// A single speaker scores up to about 0.18 by chance, and a crowd less.
constexpr double kScoreToLock = 0.22;
/// How many times the score of the running tempo another needs.
constexpr double kScoreRatioToChange = 1.2;
constexpr double kSecondsToLock = 1;
constexpr double kSecondsToChange = 2.5;
constexpr double kSecondsToChangeToQuiet = 6;
constexpr double kSecondsToGiveUp = 60;
/// Tempos within this share of each other are the same.
constexpr double kSameTempoShare = 0.015;

/// Whether a pulse is a whole number of the running tempo's sixteenths, as a dotted-eighth melody is.
bool isPulseOfSixteenths(double pulseBpm, double runningBpm) {
    const double sixteenths = std::round(4 * runningBpm / pulseBpm);
    return temposAgree(pulseBpm, 4 * runningBpm / sixteenths, kSameTempoShare);
}

}  // namespace

void BeatLock::update(const OnsetHistory& history) {
    if (history.newestTime < kLeastHeardSeconds) return;
    if (follower_) follower_->update(history);
    if (follower_ && follower_->heldSeconds() > kSecondsToGiveUp) follower_.reset();

    updateCandidate(history);
    if (candidateSeconds_ < kSecondsToLock) return;
    const BeatFit fit = fitBeat(history, candidateBpm_);
    if (fit.places.empty() || !mayTakeOver(fit.places.front())) return;
    follower_.emplace(fit.places.front());
    candidateSeconds_ = 0;
}

std::optional<BeatGrid> BeatLock::grid() const {
    if (!follower_) return std::nullopt;
    return follower_->grid();
}

void BeatLock::updateCandidate(const OnsetHistory& history) {
    const TempoScores scores(history);
    const double bpm = scores.bestBpm();
    const double runningScore = follower_ ? scores.at(follower_->grid().bpm) : 0;
    const bool scoresWell = scores.at(bpm) > std::max(kScoreToLock, kScoreRatioToChange * runningScore);
    const bool isSame = temposAgree(bpm, candidateBpm_, kSameTempoShare);
    candidateSeconds_ = scoresWell && isSame ? candidateSeconds_ + kUpdateSeconds : 0;
    candidateBpm_ = bpm;
}

bool BeatLock::mayTakeOver(const BeatFit::Place& place) const {
    if (!place.isEven) return false;
    if (!follower_) return true;
    // The scores look further back than the follower, so after a pitch move they still favour the old tempo.
    const double runningBpm = follower_->grid().bpm;
    if (temposAgree(place.grid.bpm, runningBpm, kSameTempoShare)) return false;
    if (follower_->isAsStrongAsDrums(place)) return candidateSeconds_ >= kSecondsToChange;
    return candidateSeconds_ >= kSecondsToChangeToQuiet && !isPulseOfSixteenths(place.grid.bpm, runningBpm);
}

}  // namespace pvj
