#include "audio/beat_tracker.hpp"

#include <limits>
#include <utility>

#include "audio/band_meter.hpp"
#include "base/math.hpp"

namespace pvj {
namespace {

constexpr std::size_t kMostRivals = 8;
/// A rival gains only with this much more support than the leader.
constexpr double kSupportMargin = 0.05;
/// The first leader has no other to beat, and must have this much support.
constexpr double kSupportToLock = 0.25;
/// With less than this, the leader counts as lost.
constexpr double kSupportToKeep = 0.3;
/// The tempo is sure after this long with full support.
constexpr double kSecondsToSettle = 3;
/// With less than this, the leader's music is gone.
constexpr double kSupportAfterCut = 0.04;
/// The model itself counts on for some seconds after the drums, so this comes to about a minute.
constexpr double kSecondsToGiveUp = 50;

/// The lead that a rival needs, in seconds of full support against none.
constexpr double kLeadToLock = 0.25;
constexpr double kLeastLead = 0.15;
constexpr double kLeadOfOtherMusic = 0.9;
constexpr double kLeadOfSameMusic = 6;
constexpr double kLeadOfSameTempoAfterCut = 2;
/// Up to those limits, the lead grows by this for each second in which the leader was right.
constexpr double kLeadARightSecond = 0.12;
/// In a breakdown, an echo or an off-beat bass easily passes for the beat.
constexpr double kGainWhenCalm = 0.2;
constexpr double kGainOfSameMusicWhenQuiet = 0.08;

/// One octave. Where music may be read at two tempos, the one in here is preferred.
constexpr Range kUsualBpm{88.5, 178.5};

/// The share of its support that counts for a rival.
double usualnessOf(double bpm) {
    constexpr double kLeastShare = 0.5;
    constexpr double kFadeShare = 0.008;
    return std::lerp(1.0, kLeastShare, saturate(std::abs(bpm / kUsualBpm.clamp(bpm) - 1) / kFadeShare));
}

/// Whether two guesses have a grid in common, as an off-beat or half the tempo has.
bool readSameMusic(const BeatGuess& one, const BeatGuess& other) {
    constexpr double kTempoShare = 0.012;
    constexpr double kBeats = 0.06;
    const double ratio = other.bpm() / one.bpm();
    if (std::abs(ratio - 1) < kTempoShare) return std::abs(std::remainder(one.beat() - other.beat(), 0.25)) < kBeats;
    const auto isRatio = [ratio](double simple) {
        return std::abs(std::max(ratio, 1 / ratio) / simple - 1) < kTempoShare;
    };
    return isRatio(2) || isRatio(1.5) || isRatio(4.0 / 3);
}

}  // namespace

void BeatTracker::step(const Chances& chances, bool isFull) {
    if (leader_) {
        const int shiftBefore = leader_->bars().shift();
        leader_->step(chances);
        const int shifted = leader_->bars().shift() - shiftBefore;
        if (shifted != 0) correctCount(leader_->beat() + phrasesBefore_ - shifted, 1);
        lastBeat_ = leader_->beat() + phrasesBefore_;
        rightSeconds_ += leader_->support() * kStepSeconds;
        if (!settledBpm_ && rightSeconds_ > kSecondsToSettle) settledBpm_ = leader_->bpm();
        lostSeconds_ = leader_->recentSupport() > kSupportToKeep ? 0 : lostSeconds_ + kStepSeconds;
        if (lostSeconds_ > kSecondsToGiveUp) leader_.reset();
    }
    stepRivals(chances, isFull);
    changeLeader();
    addRival(chances);
}

void BeatTracker::stepRivals(const Chances& chances, bool isFull) {
    constexpr double kSameBeats = 0.04;
    constexpr double kSameTempoShare = 0.008;
    const double toBeat = leader_ ? leader_->support() + kSupportMargin : kSupportToLock;
    // A young leader may itself come from a passage without drums.
    const double maturity = leader_ ? smoothstep(2, 6, rightSeconds_) : 0;
    for (Rival& rival : rivals_) {
        rival.guess.step(chances);
        const double advantage = usualnessOf(rival.guess.bpm()) * rival.guess.support() - toBeat;
        const bool isWhatIsLeft = leader_ && !isFull && readSameMusic(*leader_, rival.guess);
        const double gainOfOld = isWhatIsLeft ? kGainOfSameMusicWhenQuiet : std::lerp(1.0, kGainWhenCalm, chances.calm);
        const double gain = advantage > 0 ? std::lerp(1.0, gainOfOld, maturity) : 1;
        rival.leadSeconds = std::max(rival.leadSeconds + advantage * gain * kStepSeconds, 0.0);
    }
    std::erase_if(rivals_, [&](const Rival& rival) {
        return leader_ && leader_->isNear(rival.guess, kSameBeats, kSameTempoShare);
    });
}

void BeatTracker::addRival(const Chances& chances) {
    constexpr double kCoveredBeats = 0.1;
    constexpr double kCoveredTempoShare = 0.025;
    const std::optional<BeatGuess> fresh = BeatGuess::fromPeaks(chances);
    if (!fresh) return;
    const auto covers = [&](const BeatGuess& guess) { return guess.isNear(*fresh, kCoveredBeats, kCoveredTempoShare); };
    if ((leader_ && covers(*leader_)) || std::ranges::any_of(rivals_, covers, &Rival::guess)) return;
    if (rivals_.size() == kMostRivals)
        rivals_.erase(
            std::ranges::min_element(rivals_, {}, [](const Rival& rival) { return rival.guess.recentSupport(); }));
    rivals_.push_back({.guess = *fresh});
}

double BeatTracker::leadNeededBy(const BeatGuess& rival) const {
    if (!leader_) return kLeadToLock;
    // A pitch fader that takes the tempo out of the usual octave is no reason to halve or double it.
    constexpr double kOctaveError = 0.02;
    constexpr double kBeatsInStep = 0.25;
    const bool isOctave = std::abs(std::abs(std::log2(rival.bpm() / leader_->bpm())) - 1) < kOctaveError;
    const bool wasMovedOut = settledBpm_ && kUsualBpm.contains(*settledBpm_) && !kUsualBpm.contains(leader_->bpm()) &&
                             std::abs(leader_->bpm() / *settledBpm_ - 1) > kOctaveError;
    const double fasterOff =
        rival.bpm() > leader_->bpm() ? rival.beat() - 2 * leader_->beat() : leader_->beat() - 2 * rival.beat();
    const bool isInStep = std::abs(std::remainder(fasterOff, 1.0)) < kBeatsInStep;
    if (isOctave && isInStep && wasMovedOut) return std::numeric_limits<double>::infinity();
    // A cut to a track of the same tempo may look like another reading, but it leaves the leader no support at all.
    const double ofSameMusic =
        leader_->recentSupport() > kSupportAfterCut ? kLeadOfSameMusic : kLeadOfSameTempoAfterCut;
    const double most = readSameMusic(*leader_, rival) ? ofSameMusic : kLeadOfOtherMusic;
    return std::min(kLeastLead + kLeadARightSecond * rightSeconds_, most);
}

void BeatTracker::changeLeader() {
    // A sudden move of the pitch fader brings a guess this near.
    constexpr double kMovedBeats = 0.25;
    constexpr double kMovedTempoShare = 0.06;
    constexpr double kSameTempoShare = 0.012;
    const auto winner = std::ranges::find_if(
        rivals_, [this](const Rival& rival) { return rival.leadSeconds > leadNeededBy(rival.guess); });
    if (winner == rivals_.end()) return;

    const BeatGuess next = winner->guess;
    const bool wasLost = std::exchange(lostSeconds_, 0) > 0;
    rightSeconds_ = winner->leadSeconds;
    rivals_.erase(winner);
    for (Rival& rival : rivals_) rival.leadSeconds = 0;
    const bool isOtherPlace = leader_ && readSameMusic(*leader_, next) && leader_->isNear(next, 0.5, kSameTempoShare);
    const bool isMoved = leader_ && !wasLost && leader_->isNear(next, kMovedBeats, kMovedTempoShare);
    if (leader_) rivals_.push_back({.guess = *leader_});
    leader_ = next;
    if (isOtherPlace || isMoved)
        correctCount(lastBeat_, isOtherPlace ? 0.25 : 1);
    else
        startTrack();
}

void BeatTracker::markDrop() {
    if (!leader_) return;
    leader_->markDrop();
    correctCount(lastBeat_, 1);
}

void BeatTracker::countOnFrom(double beatBefore) {
    if (!leader_) return;
    constexpr double kPhrase = Chances::kPhraseBeats;
    constexpr double kRoundingSlack = 1e-9;
    phrasesBefore_ = std::ceil((beatBefore - leader_->beat()) / kPhrase - kRoundingSlack) * kPhrase;
    lastBeat_ = leader_->beat() + phrasesBefore_;
}

void BeatTracker::correctCount(double beatBefore, double unit) {
    countOnFrom(beatBefore);
    corrections_ += std::round((lastBeat_ - beatBefore) / unit) * unit;
}

void BeatTracker::startTrack() {
    countOnFrom(lastBeat_);
    corrections_ = 0;
    ++track_;
    settledBpm_.reset();
}

std::optional<HeardBeat> BeatTracker::beat() const {
    if (!leader_) return std::nullopt;
    return HeardBeat{.bpm = leader_->bpm(), .beat = lastBeat_};
}

void BeatTracker::describe(HeardMusic& music) const {
    // A take holds these for every frame, as text.
    const auto shortened = [](double share) { return std::round(share * 100) / 100; };
    music.beatSureness = leader_ ? shortened(leader_->recentSupport()) : 0;
    music.barSureness = leader_ ? shortened(leader_->bars().sureness()) : 0;
    music.track = track_;
    music.corrections = corrections_;
}

}  // namespace pvj
