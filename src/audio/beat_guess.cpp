#include "audio/beat_guess.hpp"

#include <span>

#include "audio/band_meter.hpp"
#include "base/math.hpp"

namespace pvj {
namespace {

/// A peak is taken this many places to either side: an eighth of a beat, and 4% of the tempo.
constexpr double kPhaseReach = 4;
constexpr double kTempoReach = 2.5;
constexpr double kLeastSupportToStart = 0.15;

/// Standard deviations. The model's errors last for about a beat, so that of one step is set several times too high.
constexpr double kStepErrorBeats = 0.06;
constexpr double kFirstErrorBeats = 0.04;
constexpr double kFirstTempoError = 0.012;
/// How far steady music wanders in a second, in beats and in beats a second.
constexpr double kBeatWander = 0.0005;
constexpr double kSpeedWander = 0.0001;
/// An error that lasts is a change of tempo once it is past this many beats.
constexpr double kSteadyBeatsOff = 0.012;
constexpr double kLoosening = 0.6;
constexpr double kUsualSeconds = 0.6;
constexpr double kRecentSeconds = 1;
/// Pads and voices come in softly and late, so without the drums the model's phase counts for this little.
constexpr double kWeightWhenCalm = 0.05;

struct Peak {
    double chance = 0;
    double placesOff = 0;  ///< Of its middle from the place that was asked for.
};

/// The chances near a place, which fade out over the last place of their reach.
Peak peakNear(std::span<const float> chances, double place, double reach, bool isCircle) {
    Peak peak;
    for (std::size_t index = 0; index < chances.size(); ++index) {
        const double distance = static_cast<double>(index) - place;
        const double off = isCircle ? std::remainder(distance, static_cast<double>(chances.size())) : distance;
        const double chance = chances[index] * saturate(reach + 0.5 - std::abs(off));
        peak.chance += chance;
        peak.placesOff += chance * off;
    }
    peak.placesOff /= std::max(peak.chance, 1e-9);
    return peak;
}

double placeOfHighest(std::span<const float> chances) {
    return static_cast<double>(std::ranges::max_element(chances) - chances.begin());
}

double squared(double number) {
    return number * number;
}

/// The model's phase is flat where it knows nothing, and then every guess has this chance.
double supportOf(const Chances& chances, const Peak& phase, const Peak& tempo) {
    constexpr double kByChance = 2 * kPhaseReach / Chances::kPhases;
    return saturate((phase.chance - kByChance / 2) / (1 - kByChance / 2)) * std::sqrt(tempo.chance) * chances.music;
}

struct Match {
    double support = 0;
    double beatsOff = 0;  ///< By which the model is ahead.
};

Match matchOf(const Chances& chances, double beat, double bpm) {
    const Peak phase = peakNear(chances.phase, wrap(beat, 1) * Chances::kPhases, kPhaseReach, true);
    const Peak tempo = peakNear(chances.tempo, Chances::placeOf(bpm), kTempoReach, false);
    return {.support = supportOf(chances, phase, tempo), .beatsOff = phase.placesOff / Chances::kPhases};
}

}  // namespace

std::optional<BeatGuess> BeatGuess::fromPeaks(const Chances& chances) {
    const double phasePlace = placeOfHighest(chances.phase);
    const double tempoPlace = placeOfHighest(chances.tempo);
    const Peak phase = peakNear(chances.phase, phasePlace, kPhaseReach, true);
    const Peak tempo = peakNear(chances.tempo, tempoPlace, kTempoReach, false);
    if (supportOf(chances, phase, tempo) < kLeastSupportToStart) return std::nullopt;
    BeatGuess guess;
    guess.beat_ = (phasePlace + phase.placesOff) / Chances::kPhases;
    guess.beatsASecond_ = Chances::bpmAt(tempoPlace + tempo.placesOff) / 60;
    guess.beatVariance_ = squared(kFirstErrorBeats);
    guess.speedVariance_ = squared(kFirstTempoError * guess.beatsASecond_);
    return guess;
}

void BeatGuess::step(const Chances& chances) {
    predict();
    const Match own = matchOf(chances, beat_, bpm());
    // Where the model hears twice the tempo, its beats still time this guess.
    const Match doubled = matchOf(chances, 2 * beat_, 2 * bpm());
    support_ = own.support;
    recentSupport_ += (support_ - recentSupport_) * kStepSeconds / kRecentSeconds;
    const double drumsWeight = std::lerp(1.0, kWeightWhenCalm, smoothstep(0.1, 0.6, chances.calm));
    const double beatsOff = doubled.support > own.support ? doubled.beatsOff / 2 : own.beatsOff;
    correct(beatsOff, smoothstep(0.1, 0.8, own.support + doubled.support) * drumsWeight);
    bars_.vote(chances, beat_, support_);
}

void BeatGuess::predict() {
    const double unsteadiness = kLoosening * std::max(std::abs(usualBeatsOff_) - kSteadyBeatsOff, 0.0);
    beat_ += beatsASecond_ * kStepSeconds;
    beatVariance_ +=
        kStepSeconds * (2 * covariance_ + kStepSeconds * speedVariance_ + squared(kBeatWander + unsteadiness));
    covariance_ += kStepSeconds * speedVariance_;
    speedVariance_ += kStepSeconds * squared(kSpeedWander + unsteadiness);
}

void BeatGuess::correct(double beatsOff, double weight) {
    // At most this share of a step's stride is made up at once, so that the count always moves forwards.
    constexpr double kMostCorrection = 0.5;
    const double trust = weight / (weight * beatVariance_ + squared(kStepErrorBeats));
    const double mostBeats = kMostCorrection * beatsASecond_ * kStepSeconds;
    usualBeatsOff_ += (weight * beatsOff - usualBeatsOff_) * kStepSeconds / kUsualSeconds;
    beat_ += std::clamp(trust * beatVariance_ * beatsOff, -mostBeats, mostBeats);
    beatsASecond_ += trust * covariance_ * beatsOff;
    speedVariance_ -= trust * squared(covariance_);
    covariance_ *= 1 - trust * beatVariance_;
    beatVariance_ *= 1 - trust * beatVariance_;
}

bool BeatGuess::isNear(const BeatGuess& other, double beats, double tempoShare) const {
    return std::abs(std::remainder(beat_ - other.beat_, 1.0)) <= beats &&
           std::abs(other.bpm() / bpm() - 1) <= tempoShare;
}

}  // namespace pvj
