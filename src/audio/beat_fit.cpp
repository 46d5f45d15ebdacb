#include "audio/beat_fit.hpp"

#include <numeric>

#include "base/math.hpp"

namespace pvj {
namespace {

constexpr double kFoldedSeconds = 5;
/// The mean age of the folded onsets, given their weights. A fit is most exact there.
constexpr double kFoldMiddleSeconds = kFoldedSeconds * 3 / 8;
/// 4 to 7 ms a slot, which is about one step of the curves.
constexpr std::size_t kSlotsABeat = 96;
/// The share of the tempo between two that are tried.
constexpr double kFitStep = 0.002;
constexpr int kFitStepsEachWay = 25;
/// Holds a kick or a snare even in a slow breakbeat.
constexpr double kEvennessSeconds = 2;
constexpr double kLeastEvenness = 0.45;
/// Low, because a breakbeat in a loud room has little in common from one beat to the next.
constexpr double kLeastClarity = 0.08;
/// Wider than the tempos that are searched, so that a pitch move may leave those.
constexpr Range kFittedBpm{.low = 80, .high = 195};

/// A snare rises far less than a kick. With this weight it outvotes a breakbeat's off-beat kicks and bass.
constexpr double kBackbeatWeight = 5;

/// A value for each slot of a beat. Slot 0 is the newest onset, and later slots lie further back.
using Fold = std::array<double, kSlotsABeat>;

/// `age` is in steps before the newest. Before the start of the curve there are no onsets.
double onsetAtAge(const OnsetCurve& curve, double age) {
    const auto whole = static_cast<std::size_t>(age);
    if (whole + 1 >= curve.size()) return 0;
    const double newer = curve[curve.size() - 1 - whole];
    const double older = curve[curve.size() - 2 - whole];
    return newer + (older - newer) * (age - static_cast<double>(whole));
}

/// The newest part of a curve, less its mean, and fading out with age.
OnsetCurve weightedOnsets(const OnsetCurve& curve, double stepSeconds) {
    const auto count = std::min(curve.size(), static_cast<std::size_t>(kFoldedSeconds / stepSeconds));
    OnsetCurve weighted(curve.end() - static_cast<std::ptrdiff_t>(count), curve.end());
    const double mean = std::accumulate(weighted.begin(), weighted.end(), 0.0) / static_cast<double>(count);
    for (std::size_t at = 0; at < count; ++at) {
        const double age = 1 - static_cast<double>(at + 1) / static_cast<double>(count);
        weighted[at] = static_cast<float>((weighted[at] - mean) * (1 - age * age));
    }
    return weighted;
}

/// The mean of the curve's pieces.
Fold foldOnsets(const OnsetCurve& curve, double stepsABeat) {
    Fold fold{};
    const double stepsASlot = stepsABeat / kSlotsABeat;
    const auto length = static_cast<double>(curve.size());
    const auto slots = static_cast<std::size_t>(length / stepsASlot);
    const double shareOfAPiece = stepsABeat / length;
    for (std::size_t first = 0; first < slots; first += fold.size()) {
        for (std::size_t slot = 0; slot < fold.size(); ++slot)
            fold[slot] += shareOfAPiece * onsetAtAge(curve, static_cast<double>(first + slot) * stepsASlot);
    }
    return fold;
}

template <typename Values>
double meanSquareOf(const Values& values) {
    return std::inner_product(values.begin(), values.end(), values.begin(), 0.0) / static_cast<double>(values.size());
}

/// Where the parabola through three evenly spaced values peaks, from -0.5 to 0.5 about the middle one.
double peakOffset(double before, double middle, double after) {
    const double curvature = before - 2 * middle + after;
    return curvature < 0 ? std::clamp((before - after) / (2 * curvature), -0.5, 0.5) : 0;
}

struct SharpestFold {
    double bpm = 0;
    double clarity = 0;  ///< How alike the pieces are: about 0 for noise, and 1 if they are all the same.
};

SharpestFold findSharpestFold(const OnsetHistory& history, double roughBpm) {
    const auto bpmAt = [&](double index) { return roughBpm * (1 + (index - kFitStepsEachWay) * kFitStep); };
    // The share of the onsets' energy that survives folding, for each tempo.
    std::array<double, 2 * kFitStepsEachWay + 1> shares{};
    for (const OnsetCurve& curve : history.ranges) {
        const OnsetCurve weighted = weightedOnsets(curve, history.stepSeconds);
        const double energy = meanSquareOf(weighted) * static_cast<double>(history.ranges.size());
        if (energy <= 0) continue;
        for (std::size_t index = 0; index < shares.size(); ++index) {
            const double stepsABeat = 60 / bpmAt(static_cast<double>(index)) / history.stepSeconds;
            shares[index] += meanSquareOf(foldOnsets(weighted, stepsABeat)) / energy;
        }
    }
    const auto best = std::max_element(shares.begin() + 1, shares.end() - 1);
    const double offset = peakOffset(*(best - 1), *best, *(best + 1));
    const double bpm = bpmAt(static_cast<double>(best - shares.begin()) + offset);
    // An average of so many pieces of mere noise keeps this much.
    const double chance = 60 / bpm / kFoldedSeconds;
    // The weights leave a sound that repeats exactly this much.
    constexpr double kPerfect = 5.0 / 6;
    return {.bpm = bpm, .clarity = (*best - chance) / (kPerfect - chance)};
}

/// The smaller of a place's accents in the newer and the older half of the time, as a share of the larger.
/// `newestAge` is that of the place's newest beat, in steps.
double evennessOfAccents(const OnsetHistory& history, double newestAge, double stepsABeat) {
    const auto beatsAHalf = static_cast<int>(std::ceil(kEvennessSeconds / history.stepSeconds / stepsABeat));
    std::array<double, 2> halves{};
    for (int beat = 0; beat < 2 * beatsAHalf; ++beat) {
        const double age = newestAge + beat * stepsABeat;
        // Two steps each way allow for a tempo that is changing.
        for (int step = -2; step <= 2; ++step)
            halves[beat < beatsAHalf ? 0 : 1] += onsetAtAge(history.accents, std::max(age + step, 0.0));
    }
    const double larger = std::max(halves[0], halves[1]);
    return larger > 0 ? std::min(halves[0], halves[1]) / larger : 0;
}

/// Blurs over about 25 ms, so that a kick and a snare count as one hit although they peak at different speeds.
OnsetCurve blurredOnsets(const OnsetCurve& curve) {
    OnsetCurve blurred(curve.size());
    for (std::size_t at = 2; at + 2 < curve.size(); ++at)
        blurred[at] = (curve[at - 2] + 2 * curve[at - 1] + 3 * curve[at] + 2 * curve[at + 1] + curve[at + 2]) / 9;
    return blurred;
}

/// The two middle values among the onsets of every second beat, back from `newestAge` in steps.
Range middleOfAlternateBeats(const OnsetCurve& curve, double newestAge, double stepsABeat, double stepSeconds) {
    const auto count = static_cast<std::size_t>(std::ceil(kFoldedSeconds / stepSeconds / (2 * stepsABeat)));
    std::vector<double> onsets;
    onsets.reserve(count);
    for (std::size_t pair = 0; pair < count; ++pair)
        onsets.push_back(onsetAtAge(curve, newestAge + static_cast<double>(pair) * 2 * stepsABeat));
    std::ranges::sort(onsets);
    return {.low = onsets[(count - 1) / 2], .high = onsets[count / 2]};
}

/// `BeatFit::Place::strength` for each slot.
Fold foldStrengths(const OnsetHistory& history, double stepsABeat) {
    Fold strengths = foldOnsets(blurredOnsets(weightedOnsets(history.accents, history.stepSeconds)), stepsABeat);
    const OnsetCurve snares = blurredOnsets(history.snares);
    for (std::size_t slot = 0; slot < kSlotsABeat; ++slot) {
        const double age = static_cast<double>(slot) * stepsABeat / kSlotsABeat;
        const Range evenBeats = middleOfAlternateBeats(snares, age, stepsABeat, history.stepSeconds);
        const Range oddBeats = middleOfAlternateBeats(snares, age + stepsABeat, stepsABeat, history.stepSeconds);
        // Most beats of one kind must be louder than most of the other. Stray claps in a crowd would move a mean.
        const double backbeat = std::max({evenBeats.low - oddBeats.high, oddBeats.low - evenBeats.high, 0.0});
        strengths[slot] += kBackbeatWeight * backbeat;
    }
    return strengths;
}

}  // namespace

BeatFit fitBeat(const OnsetHistory& history, double roughBpm) {
    const SharpestFold sharpest = findSharpestFold(history, roughBpm);
    if (sharpest.clarity < kLeastClarity || !kFittedBpm.contains(sharpest.bpm)) return {};
    const double stepsABeat = 60 / sharpest.bpm / history.stepSeconds;
    const Fold strengths = foldStrengths(history, stepsABeat);

    BeatFit fit;
    for (std::size_t slot = 0; slot < kSlotsABeat; ++slot) {
        const double before = strengths[(slot + kSlotsABeat - 1) % kSlotsABeat];
        const double strength = strengths[slot];
        const double after = strengths[(slot + 1) % kSlotsABeat];
        if (strength <= 0 || strength <= before || strength < after) continue;
        const double beatsAgo = (static_cast<double>(slot) + peakOffset(before, strength, after)) / kSlotsABeat;
        const BeatGrid grid{.bpm = sharpest.bpm,
                            .time = history.newestTime - kFoldMiddleSeconds,
                            .beat = beatsAgo - kFoldMiddleSeconds * sharpest.bpm / 60};
        const double evenness = evennessOfAccents(history, beatsAgo * stepsABeat, stepsABeat);
        fit.places.push_back({.grid = grid, .strength = strength, .isEven = evenness >= kLeastEvenness});
    }
    std::ranges::stable_sort(fit.places, std::greater{}, &BeatFit::Place::strength);
    return fit;
}

}  // namespace pvj
