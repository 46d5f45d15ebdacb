#include "audio/steady_grid.hpp"

#include <cmath>

namespace pvj {
namespace {

constexpr std::size_t kMostSteadyFits = 120;
/// Fits overlap, so a line through fewer than three seconds of them is no better than the newest alone.
constexpr std::size_t kFewestSteadyFits = 12;
/// The root mean square distance from their line that fits of a steady tempo stay within.
constexpr double kSteadyScatterSeconds = 0.0015;

}  // namespace

void SteadyGrid::add(const BeatGrid& fit) {
    fits_.push_front(fit);
    if (fits_.size() > kMostSteadyFits) fits_.pop_back();
    grid_ = fit;
    for (std::size_t count = fits_.size(); count >= kFewestSteadyFits; --count) {
        const BeatGrid line = lineThroughNewest(count);
        if (scatterSeconds(line, count) > kSteadyScatterSeconds) continue;
        grid_ = line;
        return;
    }
}

BeatGrid SteadyGrid::lineThroughNewest(std::size_t count) const {
    double meanTime = 0;
    double meanBeat = 0;
    for (std::size_t at = 0; at < count; ++at) {
        meanTime += fits_[at].time / static_cast<double>(count);
        meanBeat += fits_[at].beat / static_cast<double>(count);
    }
    double covariance = 0;
    double variance = 0;
    for (std::size_t at = 0; at < count; ++at) {
        const double time = fits_[at].time - meanTime;
        covariance += time * (fits_[at].beat - meanBeat);
        variance += time * time;
    }
    return {.bpm = 60 * covariance / variance, .time = meanTime, .beat = meanBeat};
}

double SteadyGrid::scatterSeconds(const BeatGrid& line, std::size_t count) const {
    double sum = 0;
    for (std::size_t at = 0; at < count; ++at) {
        const double beatsOff = fits_[at].beat - line.beatAt(fits_[at].time);
        sum += beatsOff * beatsOff;
    }
    return std::sqrt(sum / static_cast<double>(count)) * 60 / fits_.front().bpm;
}

}  // namespace pvj
