#include "audio/bar_votes.hpp"

#include <numeric>

#include "audio/band_meter.hpp"
#include "base/math.hpp"

namespace pvj {
namespace {

constexpr int kShifts = Chances::kPhraseBeats;
/// Votes fade over this time.
constexpr double kVoteSeconds = 12;
/// A rival needs so many times the votes of the choice.
constexpr double kRatioToChangeBar = 1.4;
constexpr double kRatioToChangePhrase = 1.6;
/// Within this share of a beat from its edges, the model and the grid may be in different beats.
constexpr double kEdgeShare = 0.15;
constexpr double kSureBar = 0.6;

}  // namespace

void BarVotes::vote(const Chances& chances, double beat, double weight) {
    if (std::abs(std::remainder(beat, 1.0)) < kEdgeShare) return;
    const std::int64_t whole = floorToInt(beat);
    agreement_ = 0;
    for (int shift = 0; shift < kShifts; ++shift) {
        const double chance = chances.count[static_cast<std::size_t>(wrapIndex(whole + shift, kShifts))];
        double& votes = votes_[static_cast<std::size_t>(shift)];
        votes += (chance - votes / kVoteSeconds) * weight * kStepSeconds;
        if (shift % kBarBeats == shift_ % kBarBeats) agreement_ += chance;
    }
    choose();
}

void BarVotes::markDrop(double beat) {
    const auto shift = static_cast<int>(wrapIndex(-std::llround(beat), kShifts));
    // Kicks often lead up to a drop by a beat, and a drop may be heard a beat late.
    const bool isBesideBarLine = (shift - shift_) % 2 != 0;
    if (isBesideBarLine && sureness() > kSureBar) return;
    votes_ = {};
    votes_[static_cast<std::size_t>(shift)] = kVoteSeconds;
    shift_ = shift;
}

double BarVotes::votesForBar(int shift) const {
    double sum = 0;
    for (int same = shift % kBarBeats; same < kShifts; same += kBarBeats) sum += votes_[static_cast<std::size_t>(same)];
    return sum;
}

double BarVotes::allVotes() const {
    return std::accumulate(votes_.begin(), votes_.end(), 0.0);
}

double BarVotes::sureness() const {
    // A few votes prove little, however well they agree.
    constexpr double kDoubtSeconds = 0.5;
    constexpr double kByChance = 1.0 / kBarBeats;
    return saturate((votesForBar(shift_) / (allVotes() + kDoubtSeconds) - kByChance) / (1 - kByChance));
}

void BarVotes::choose() {
    int bar = shift_ % kBarBeats;
    double needed = kRatioToChangeBar * votesForBar(bar);
    for (int other = 0; other < kBarBeats; ++other) {
        if (votesForBar(other) <= needed) continue;
        needed = votesForBar(other);
        bar = other;
    }
    needed = bar == shift_ % kBarBeats ? kRatioToChangePhrase * votes_[static_cast<std::size_t>(shift_)] : 0;
    for (int other = bar; other < kShifts; other += kBarBeats) {
        if (votes_[static_cast<std::size_t>(other)] <= needed) continue;
        needed = votes_[static_cast<std::size_t>(other)];
        shift_ = other;
    }
}

}  // namespace pvj
