#include "audio/beat_lock.hpp"

#include "base/math.hpp"

namespace pvj {
namespace {

/// A bar at 90 BPM must have come round again before tempos can be told apart.
constexpr double kLeastHeardSeconds = 4.5;
constexpr double kScoreToLock = 0.25;
constexpr double kSecondsToLock = 1;
constexpr double kSecondsToChangeTempo = 2;
constexpr double kSecondsToChangePlace = 3;
constexpr double kSecondsToGiveUp = 60;
/// Tempos within this share of each other are the same.
constexpr double kSameTempoShare = 0.015;
/// How many times the score of the running tempo another needs.
constexpr double kBetterTempo = 1.6;
/// How many times the accent on the running beat another place needs.
constexpr double kBetterPlace = 1.3;
constexpr double kClarityToFollow = 0.12;
constexpr double kEvennessToFollow = 0.45;
/// Less than half way to the next sixteenth.
constexpr double kNearBeats = 0.12;
/// Below this share of the usual accent, the drums have stopped.
constexpr double kDrumsShare = 0.4;
constexpr double kUsualAccentSeconds = 8;
/// Wider than the searched tempos, so that a pitch move may leave those.
constexpr Range kFollowedBpm{.low = 80, .high = 195};
/// A fit whose tempo lies within this share of the steady one differs by noise alone.
constexpr double kSteadyTempoShare = 0.002;

bool temposAgree(double bpm, double otherBpm, double share) {
    return std::abs(bpm - otherBpm) <= share * bpm;
}

/// How far `fit` is ahead of `grid`, ignoring whole beats.
double beatsAhead(const BeatGrid& fit, const BeatGrid& grid) {
    return std::remainder(fit.beat - grid.beatAt(fit.time), 1.0);
}

}  // namespace

void BeatLock::update(const OnsetHistory& history) {
    if (history.newestTime < kLeastHeardSeconds) return;
    if (grid_) follow(fitBeat(history, grid_->bpm));
    if (heldSeconds_ > kSecondsToGiveUp) grid_.reset();
    considerOtherTempo(history);
}

void BeatLock::considerOtherTempo(const OnsetHistory& history) {
    const TempoScores scores(history);
    const double bpm = scores.bestBpm();
    const double needed = std::max(kScoreToLock, grid_ ? kBetterTempo * scores.at(grid_->bpm) : 0);
    const bool isBetter = scores.at(bpm) > needed;
    const bool isSame = temposAgree(bpm, otherBpm_, kSameTempoShare);
    otherTempoSeconds_ = isBetter && isSame ? otherTempoSeconds_ + kUpdateSeconds : 0;
    otherBpm_ = bpm;
    if (otherTempoSeconds_ < (grid_ ? kSecondsToChangeTempo : kSecondsToLock)) return;

    const BeatFit fit = fitBeat(history, bpm);
    if (fit.places.empty() || fit.clarity < kClarityToFollow) return;
    const BeatFit::Place& strongest = fit.places.front();
    if (strongest.evenness < kEvennessToFollow) return;
    if (grid_ && strongest.accent < kDrumsShare * usualAccent_) return;
    startAt(strongest);
}

void BeatLock::follow(const BeatFit& fit) {
    heldSeconds_ += kUpdateSeconds;
    const BeatGrid running = *grid_;
    grid_ = steady_.grid();
    if (fit.places.empty() || fit.clarity < kClarityToFollow) return;
    if (!kFollowedBpm.contains(fit.places.front().grid.bpm)) return;

    const auto onBeat = std::ranges::find_if(fit.places, [&](const BeatFit::Place& place) {
        return std::abs(beatsAhead(place.grid, running)) < kNearBeats;
    });
    const bool isFound = onBeat != fit.places.end();
    if (considerOtherPlace(fit.places.front(), isFound ? onBeat->accent : 0)) return;
    if (!isFound || onBeat->evenness < kEvennessToFollow || onBeat->accent < kDrumsShare * usualAccent_) return;

    BeatGrid measured = onBeat->grid;
    measured.beat = running.beatAt(measured.time) + beatsAhead(measured, running);
    steady_.add(measured);
    grid_ = temposAgree(measured.bpm, steady_.grid().bpm, kSteadyTempoShare) ? steady_.grid() : measured;
    usualAccent_ += (onBeat->accent - usualAccent_) * kUpdateSeconds / kUsualAccentSeconds;
    heldSeconds_ = 0;
}

bool BeatLock::considerOtherPlace(const BeatFit::Place& strongest, double accentOnBeat) {
    const bool isBetter = strongest.accent > kBetterPlace * accentOnBeat && strongest.accent > 0.7 * usualAccent_;
    otherPlaceSeconds_ = isBetter ? otherPlaceSeconds_ + kUpdateSeconds : 0;
    if (otherPlaceSeconds_ < kSecondsToChangePlace) return false;
    startAt(strongest);
    return true;
}

void BeatLock::startAt(const BeatFit::Place& place) {
    grid_ = place.grid;
    steady_ = SteadyGrid(place.grid);
    usualAccent_ = place.accent;
    heldSeconds_ = 0;
    otherTempoSeconds_ = 0;
    otherPlaceSeconds_ = 0;
}

}  // namespace pvj
