#include "audio/analyzer.hpp"

#include <kissfft/kissfft.hh>

#include <bit>
#include <utility>

#include "audio/hann_window.hpp"
#include "base/math.hpp"

namespace pvj {
namespace {

constexpr std::array<Range, 4> kBandHertz{{{20, 16000}, {20, 250}, {250, 2500}, {2500, 16000}}};

constexpr double kSilence = 0.001;
constexpr double kPeakSeconds = 6;
/// A band is never raised more than this against the whole, or an empty one would show its noise.
constexpr double kMaxBoost = 16;
constexpr double kLeastOnsetGap = 0.08;

}  // namespace

struct Analyzer::Fft {
    explicit Fft(std::size_t length) : transform(length, false), input(length), output(length) {}
    kissfft<float> transform;
    std::vector<std::complex<float>> input, output;
};

Analyzer::Analyzer(double sampleRate)
    : sampleRate_(sampleRate),
      length_(std::bit_ceil(static_cast<std::size_t>(sampleRate / 48))),
      hop_(length_ / 4),
      window_(hannWindow(length_)),
      fft_(std::make_unique<Fft>(length_)),
      samples_(length_ - hop_) {}

Analyzer::~Analyzer() = default;

void Analyzer::feed(std::span<const float> samples) {
    for (const float sample : samples) {
        samples_.push_back(std::isfinite(sample) ? std::clamp(sample, -4.0F, 4.0F) : 0);
        if (samples_.size() < length_) continue;
        analyse();
        samples_.erase(samples_.begin(), samples_.begin() + static_cast<std::ptrdiff_t>(hop_));
    }
}

void Analyzer::analyse() {
    const auto length = static_cast<double>(length_);
    float offset = 0;
    for (const float sample : samples_) offset += sample / static_cast<float>(length);
    for (std::size_t at = 0; at < length_; ++at) fft_->input[at] = (samples_[at] - offset) * window_[at];
    fft_->transform.transform(fft_->input.data(), fft_->output.data());
    // Scaled so that the bins add up to the mean square of the signal.
    std::vector<double> power(length_ / 2);
    for (std::size_t bin = 1; bin < power.size(); ++bin)
        power[bin] = std::norm(fft_->output[bin]) * 16 / (3 * length * length);

    if (std::exchange(taken_, false)) levels_ = {};
    const double decay = std::exp(-static_cast<double>(hop_) / sampleRate_ / kPeakSeconds);
    const auto levelIn = [&](Range hertz) {
        double sum = 0;
        for (std::size_t bin = 1; bin < power.size(); ++bin)
            sum += hertz.contains(static_cast<double>(bin) * sampleRate_ / length) ? power[bin] : 0;
        return std::sqrt(sum);
    };

    double gate = 0;
    for (std::size_t band = 0; band < kBandHertz.size(); ++band) {
        const double level = levelIn(kBandHertz[band]);
        if (band == 0) gate = smoothstep(kSilence, 3 * kSilence, level);
        peaks_[band] = std::max({level, peaks_[band] * decay, peaks_[0] / kMaxBoost, kSilence});
        levels_.bands[band] = std::max(levels_.bands[band], gate * level / peaks_[band]);
    }
    levels_.onset = (detectOnset(power, peaks_[0]) && gate > 0) || levels_.onset;
    describeSound(power, gate);
}

// A magnitude falls over a tenth of a second, so that a hit between two frames is still seen. The wave starts where it
// rises through zero, so that a steady tone stands still.
void Analyzer::describeSound(const std::vector<double>& power, double gate) {
    constexpr double kFallSeconds = 0.1;
    const double seconds = static_cast<double>(hop_) / sampleRate_;
    const double kept = std::exp(-seconds / kFallSeconds);
    const auto binsAColumn = static_cast<std::ptrdiff_t>(std::max<std::size_t>(power.size() / Sound::kLength, 1));
    for (std::size_t column = 0; column < Sound::kLength; ++column) {
        const auto first = power.begin() + static_cast<std::ptrdiff_t>(column * power.size() / Sound::kLength);
        const double loudest = *std::max_element(first, first + binsAColumn);
        magnitudes_[column] = std::max(gate * std::sqrt(loudest), magnitudes_[column] * kept);
    }
    const double decay = std::exp(-seconds / kPeakSeconds);
    peakMagnitude_ = std::max({std::ranges::max(magnitudes_), peakMagnitude_ * decay, kSilence});
    const auto [lowest, highest] = std::ranges::minmax(samples_);
    peakSample_ = std::max({static_cast<double>(std::max(-lowest, highest)), peakSample_ * decay, kSilence});

    const std::size_t half = length_ / 2;
    std::size_t start = half;
    while (start > 0 && !(samples_[start - 1] < 0 && samples_[start] >= 0)) --start;
    for (std::size_t column = 0; column < Sound::kLength; ++column) {
        const double sample = gate * samples_[start + column * half / Sound::kLength] / peakSample_;
        levels_.sound.wave[column] = static_cast<std::int8_t>(std::lround(127 * sample));
        levels_.sound.spectrum[column] =
            static_cast<std::uint8_t>(std::lround(255 * std::sqrt(magnitudes_[column] / peakMagnitude_)));
    }
}

/// An onset is a sudden rise, over bands about an octave wide, above the loudest of the last few moments.
bool Analyzer::detectOnset(const std::vector<double>& power, double loudest) {
    const double seconds = static_cast<double>(hop_) / sampleRate_;
    recentSpectrum_.resize(std::bit_width(power.size()));
    double flux = 0;
    for (std::size_t band = 0, first = 1; first < power.size(); ++band) {
        const std::size_t last = std::min(std::max<std::size_t>(first * 2, 4), power.size());
        double sum = 0;
        for (; first < last; ++first) sum += power[first];
        const double level = std::sqrt(sum);
        const double floor = loudest / 20;
        flux += std::max(std::log((level + floor) / (recentSpectrum_[band] + floor)), 0.0);
        recentSpectrum_[band] = std::max(level, recentSpectrum_[band] * std::exp(-seconds / 0.08));
    }
    sinceOnset_ += seconds;
    peakFlux_ = std::max(flux, peakFlux_ * std::exp(-seconds / 2));
    const bool isOnset = flux > std::max({0.6, 5 * usualFlux_, 0.1 * peakFlux_}) && sinceOnset_ > kLeastOnsetGap;
    usualFlux_ += (std::min(flux, 0.6) - usualFlux_) * seconds / 0.5;
    if (isOnset) sinceOnset_ = 0;
    return isOnset;
}

AudioLevels Analyzer::take() {
    taken_ = true;
    return {.bands = levels_.bands, .onset = std::exchange(levels_.onset, false), .sound = levels_.sound};
}

}  // namespace pvj
