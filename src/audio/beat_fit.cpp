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
constexpr double kFitStep = 0.002;
constexpr int kFitStepsEachWay = 25;
/// Holds a kick or a snare even in a slow breakbeat.
constexpr double kEvennessSeconds = 2;

/// A value for each part of a beat. Slot 0 is the newest onset, and later slots lie further back.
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

/// Scaled by the length of a beat, so that folds at different tempos compare.
Fold foldOnsets(const OnsetCurve& curve, double stepsABeat) {
    Fold fold{};
    const double stepsASlot = stepsABeat / kSlotsABeat;
    const auto length = static_cast<double>(curve.size());
    const auto slots = static_cast<std::size_t>(length / stepsASlot);
    for (std::size_t slot = 0; slot < slots; ++slot)
        fold[slot % kSlotsABeat] += onsetAtAge(curve, static_cast<double>(slot) * stepsASlot) * stepsABeat / length;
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
    double clarity = 0;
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
Fold blurredFold(const Fold& fold) {
    constexpr std::array<double, 5> kWeights{1, 2, 3, 2, 1};
    Fold blurred{};
    for (std::size_t slot = 0; slot < kSlotsABeat; ++slot) {
        for (std::size_t tap = 0; tap < kWeights.size(); ++tap)
            blurred[slot] += fold[(slot + kSlotsABeat + tap - 2) % kSlotsABeat] * kWeights[tap] / 9;
    }
    return blurred;
}

}  // namespace

BeatFit fitBeat(const OnsetHistory& history, double roughBpm) {
    const SharpestFold sharpest = findSharpestFold(history, roughBpm);
    const double stepsABeat = 60 / sharpest.bpm / history.stepSeconds;
    const Fold accents = blurredFold(foldOnsets(weightedOnsets(history.accents, history.stepSeconds), stepsABeat));

    BeatFit fit{.clarity = sharpest.clarity, .places = {}};
    for (std::size_t slot = 0; slot < kSlotsABeat; ++slot) {
        const double before = accents[(slot + kSlotsABeat - 1) % kSlotsABeat];
        const double accent = accents[slot];
        const double after = accents[(slot + 1) % kSlotsABeat];
        if (accent <= 0 || accent <= before || accent < after) continue;
        const double beatsAgo = (static_cast<double>(slot) + peakOffset(before, accent, after)) / kSlotsABeat;
        const BeatGrid grid{.bpm = sharpest.bpm,
                            .time = history.newestTime - kFoldMiddleSeconds,
                            .beat = beatsAgo - kFoldMiddleSeconds * sharpest.bpm / 60};
        const double evenness = evennessOfAccents(history, beatsAgo * stepsABeat, stepsABeat);
        fit.places.push_back({.grid = grid, .accent = accent, .evenness = evenness});
    }
    std::ranges::stable_sort(fit.places, std::greater{}, &BeatFit::Place::accent);
    return fit;
}

}  // namespace pvj
