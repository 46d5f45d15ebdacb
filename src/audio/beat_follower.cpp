#include "audio/beat_follower.hpp"

#include "base/math.hpp"

namespace pvj {
namespace {

/// Less than half way to the next sixteenth.
constexpr double kNearBeats = 0.12;
/// Small, so that a wrong first choice is soon put right.
constexpr double kFirstLeadSeconds = 0.1;
constexpr double kMostLeadSeconds = 1.5;
/// Below this share of the usual strength, the drums have stopped.
constexpr double kDrumsShare = 0.4;
/// A rival needs this share of the usual strength, so that off-beat bass left alone does not take over.
constexpr double kRivalShare = 0.7;
/// The time over which the usual strength is averaged.
constexpr double kUsualSeconds = 8;
/// The usual strength fades over this time while only other places sound, or a quieter track could never take over.
constexpr double kForgetSeconds = 60;
/// Through a gap this short the last grid runs on, since the tempo may be moving.
constexpr double kShortGapSeconds = 1;
/// After a hold this long, the first fits rest on a few hits, and are less exact than the held grid.
constexpr double kBreakdownSeconds = 8;
constexpr double kSecondsToResume = 1.5;
/// A fit whose tempo lies within this share of the steady one differs by noise alone.
constexpr double kSteadyTempoShare = 0.004;

/// How far `fit` is ahead of `grid` at a time, ignoring whole beats.
double beatsAhead(const BeatGrid& fit, const BeatGrid& grid, double time) {
    return std::remainder(fit.beatAt(time) - grid.beatAt(time), 1.0);
}

}  // namespace

BeatFollower::BeatFollower(const BeatFit::Place& place)
    : grid_(place.grid), steady_(place.grid), usualStrength_(place.strength), leadSeconds_(kFirstLeadSeconds) {}

void BeatFollower::update(const OnsetHistory& history) {
    const BeatFit fit = fitBeat(history, grid_.bpm);
    if (fit.places.empty()) {
        drumsSeconds_ = 0;
        hold();
        return;
    }
    // Either has no strength if there is no such place.
    BeatFit::Place onBeat;
    BeatFit::Place rival;
    for (const BeatFit::Place& place : fit.places) {
        BeatFit::Place& strongest = continuesGrid(place.grid) ? onBeat : rival;
        if (place.strength > strongest.strength) strongest = place;
    }

    updateLead(onBeat.strength, rival.strength);
    if (leadSeconds_ < 0) {
        *this = BeatFollower(rival);
        return;
    }
    updateUsualStrength(onBeat, rival.strength);

    const bool hasDrums = onBeat.isEven && isAsStrongAsDrums(onBeat);
    drumsSeconds_ = hasDrums ? drumsSeconds_ + kUpdateSeconds : 0;
    const bool isTooSoon = heldSeconds_ > kBreakdownSeconds && drumsSeconds_ < kSecondsToResume;
    if (hasDrums && !isTooSoon)
        takeFit(onBeat.grid);
    else
        hold();
}

bool BeatFollower::isAsStrongAsDrums(const BeatFit::Place& place) const {
    return place.strength >= kDrumsShare * usualStrength_;
}

/// A sudden pitch move blurs the fits for a few seconds, during which the held grid drifts off. The old grid and the
/// new one still meet at the time of the move, which is shortly after the middle of the last good fit.
bool BeatFollower::continuesGrid(const BeatGrid& fit) const {
    constexpr double kSecondsFromFitToMove = 0.75;
    constexpr double kLongestBlurSeconds = 4;
    const double secondsBack = std::clamp(heldSeconds_ - kSecondsFromFitToMove, 0.0, kLongestBlurSeconds);
    return std::abs(beatsAhead(fit, grid_, fit.time - secondsBack)) < kNearBeats;
}

void BeatFollower::updateLead(double strengthOnBeat, double rivalStrength) {
    const double strongest = std::max(strengthOnBeat, rivalStrength);
    if (strongest < kRivalShare * usualStrength_) return;
    const double advantage = (strengthOnBeat - rivalStrength) / strongest;
    leadSeconds_ = std::min(leadSeconds_ + advantage * kUpdateSeconds, kMostLeadSeconds);
}

void BeatFollower::updateUsualStrength(const BeatFit::Place& onBeat, double rivalStrength) {
    // A beat that goes on more quietly becomes the usual one, or turning the input down would end the following.
    const bool standsOut = onBeat.strength > 2 * rivalStrength;
    if (onBeat.isEven && (standsOut || isAsStrongAsDrums(onBeat)))
        usualStrength_ = std::lerp(usualStrength_, onBeat.strength, kUpdateSeconds / kUsualSeconds);
    else
        usualStrength_ *= 1 - kUpdateSeconds / kForgetSeconds;
}

void BeatFollower::takeFit(const BeatGrid& fit) {
    // A fit counts from an arbitrary beat, and the steady grid needs one count throughout.
    BeatGrid counted = fit;
    counted.beat = grid_.beatAt(fit.time) + beatsAhead(fit, grid_, fit.time);
    steady_.add(counted);
    const BeatGrid steady = steady_.toFollow();
    grid_ = temposAgree(fit.bpm, steady.bpm, kSteadyTempoShare) ? steady : counted;
    heldSeconds_ = 0;
}

void BeatFollower::hold() {
    heldSeconds_ += kUpdateSeconds;
    if (heldSeconds_ > kShortGapSeconds) grid_ = steady_.toHold();
}

}  // namespace pvj
