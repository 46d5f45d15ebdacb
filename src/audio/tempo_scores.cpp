#include "audio/tempo_scores.hpp"

#include <numeric>

#include "base/math.hpp"

namespace pvj {
namespace {

constexpr double kSlowestSearchedBpm = 89;
/// At a lag of four beats, neighbouring candidates lie less than half a lag apart.
constexpr int kSearchedTempos = 700;
constexpr std::array<double, 3> kComparedBeats{1, 2, 4};
/// Four beats at 80 BPM, which leaves room for a slow track that is pitched down.
constexpr double kLongestLagSeconds = 3.05;
/// Halving the rate quarters the work.
constexpr std::size_t kStepsALag = 2;
/// The local mean reaches this far each way: about 0.1 s.
constexpr std::size_t kLocalMeanLags = 10;

/// The curve at a lower rate, less its local mean. A sound that merely swells would otherwise correlate at every lag.
std::vector<double> coarseOnsets(const OnsetCurve& curve) {
    std::vector<double> coarse;
    for (std::size_t at = 2; at + 1 < curve.size(); at += kStepsALag)
        coarse.push_back(curve[at - 2] + 2 * curve[at - 1] + 2 * curve[at] + curve[at + 1]);

    std::vector<double> centred(coarse.size());
    for (std::size_t at = 0; at < coarse.size(); ++at) {
        const std::size_t first = at - std::min(at, kLocalMeanLags);
        const std::size_t end = std::min(at + kLocalMeanLags + 1, coarse.size());
        const double sum = std::accumulate(coarse.data() + first, coarse.data() + end, 0.0);
        centred[at] = coarse[at] - sum / static_cast<double>(end - first);
    }
    return centred;
}

/// From -1 to 1 at each lag. Lags that leave less than a third of the values to compare give 0.
std::vector<double> autocorrelation(const std::vector<double>& values, std::size_t lags) {
    const std::size_t count = values.size();
    std::vector<double> energyBefore(count + 1);
    for (std::size_t at = 0; at < count; ++at) energyBefore[at + 1] = energyBefore[at] + values[at] * values[at];

    std::vector<double> correlations(lags);
    for (std::size_t lag = 0; lag < std::min(lags, count * 2 / 3); ++lag) {
        const double product = std::transform_reduce(values.data() + lag, values.data() + count, values.data(), 0.0);
        const double earlierEnergy = energyBefore[count - lag];
        const double laterEnergy = energyBefore[count] - energyBefore[lag];
        const double meanEnergy = (earlierEnergy + laterEnergy) / 2;
        if (meanEnergy > 0) correlations[lag] = product / meanEnergy;
    }
    return correlations;
}

}  // namespace

TempoScores::TempoScores(const OnsetHistory& history)
    : lagSeconds_(history.stepSeconds * kStepsALag),
      correlations_(static_cast<std::size_t>(kLongestLagSeconds / lagSeconds_)) {
    for (const OnsetCurve& curve : history.ranges) {
        const std::vector<double> ofRange = autocorrelation(coarseOnsets(curve), correlations_.size());
        for (std::size_t lag = 0; lag < ofRange.size(); ++lag)
            correlations_[lag] += ofRange[lag] / static_cast<double>(history.ranges.size());
    }
}

double TempoScores::at(double bpm) const {
    double sum = 0;
    for (const double beats : kComparedBeats) {
        const double lag = beats * 60 / bpm / lagSeconds_;
        const auto below = static_cast<std::size_t>(lag);
        if (below + 1 >= correlations_.size()) continue;
        sum += std::lerp(correlations_[below], correlations_[below + 1], wrap(lag, 1));
    }
    return sum / kComparedBeats.size();
}

double TempoScores::bestBpm() const {
    double best = kSlowestSearchedBpm;
    double bestScore = at(best);
    for (int candidate = 1; candidate < kSearchedTempos; ++candidate) {
        const double bpm = kSlowestSearchedBpm * std::exp2(static_cast<double>(candidate) / kSearchedTempos);
        const double score = at(bpm);
        if (score <= bestScore) continue;
        best = bpm;
        bestScore = score;
    }
    return best;
}

}  // namespace pvj
