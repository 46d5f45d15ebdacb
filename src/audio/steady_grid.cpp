#include "audio/steady_grid.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace pvj {
namespace {

/// There are four fits a second.
constexpr std::size_t kMostSteadyFits = 120;
/// Fits overlap, so a line through fewer than three seconds of them is no better than the newest alone.
constexpr std::size_t kFewestSteadyFits = 12;
constexpr std::size_t kFitsOfAFill = 6;
/// The root mean square distance from their line that the fits of a stretch stay within.
constexpr double kScatterSecondsToFollow = 0.002;
constexpr double kScatterSecondsToHold = 0.003;

BeatGrid lineThroughFits(std::span<const BeatGrid> fits) {
    double meanTime = 0;
    double meanBeat = 0;
    for (const BeatGrid& fit : fits) {
        meanTime += fit.time / static_cast<double>(fits.size());
        meanBeat += fit.beat / static_cast<double>(fits.size());
    }
    double covariance = 0;
    double variance = 0;
    for (const BeatGrid& fit : fits) {
        covariance += (fit.time - meanTime) * (fit.beat - meanBeat);
        variance += (fit.time - meanTime) * (fit.time - meanTime);
    }
    return {.bpm = 60 * covariance / variance, .time = meanTime, .beat = meanBeat};
}

double scatterSeconds(std::span<const BeatGrid> fits) {
    const BeatGrid line = lineThroughFits(fits);
    double sum = 0;
    for (const BeatGrid& fit : fits) {
        const double secondsOff = (fit.beat - line.beatAt(fit.time)) * 60 / fit.bpm;
        sum += secondsOff * secondsOff;
    }
    return std::sqrt(sum / static_cast<double>(fits.size()));
}

/// As many of the first fits as lie on a line. Empty if too few do.
std::span<const BeatGrid> steadyStretch(std::span<const BeatGrid> fits, double mostScatterSeconds) {
    for (std::size_t count = fits.size(); count >= kFewestSteadyFits; --count) {
        if (scatterSeconds(fits.first(count)) <= mostScatterSeconds) return fits.first(count);
    }
    return {};
}

}  // namespace

void SteadyGrid::add(const BeatGrid& fit) {
    fits_.insert(fits_.begin(), fit);
    if (fits_.size() > kMostSteadyFits) fits_.pop_back();
}

BeatGrid SteadyGrid::toFollow() const {
    const auto stretch = steadyStretch(fits_, kScatterSecondsToFollow);
    return stretch.empty() ? fits_.front() : lineThroughFits(stretch);
}

BeatGrid SteadyGrid::toHold() const {
    const auto earlierFits = std::span(fits_).subspan(std::min(kFitsOfAFill, fits_.size()));
    const auto withFill = steadyStretch(fits_, kScatterSecondsToHold);
    const auto withoutFill = steadyStretch(earlierFits, kScatterSecondsToHold);
    const auto stretch = withoutFill.size() > withFill.size() ? withoutFill : withFill;
    return stretch.empty() ? fits_.front() : lineThroughFits(stretch);
}

}  // namespace pvj
