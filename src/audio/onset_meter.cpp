#include "audio/onset_meter.hpp"

#include <kissfft/kissfft.hh>

#include <bit>

#include "audio/hann_window.hpp"
#include "base/math.hpp"

namespace pvj {
namespace {

/// The top of each band. The lowest hold two bins of the spectrum, and the rest are about half an octave wide.
constexpr std::array<double, 15> kOnsetBandHertz{115,  205,  295,  400,  540,  760,   1050, 1450,
                                                 2000, 2800, 4000, 5600, 8000, 11000, 16000};
/// The top of each of `OnsetHistory::ranges`.
constexpr std::array<double, 3> kOnsetRangeHertz{205, 2800, 16000};
constexpr double kAccentTopHertz = 4000;
constexpr double kSnareBottomHertz = 2000;
constexpr double kSnareTopHertz = 8000;

constexpr double kOnsetStepsASecond = 200;
constexpr std::size_t kOnsetStepsKept = 1600;
constexpr std::size_t kEarlierSteps = 7;
/// A hit takes several steps to enter the window. Comparing with the step just before would split its rise.
constexpr std::size_t kSkippedSteps = 1;
/// -80 dBFS. A band below this has no onsets, so that faint hum or crosstalk gives no beat.
constexpr float kQuietestBand = 1e-4F;
/// From the start of a drum hit to the step at which its onset peaks.
constexpr double kOnsetDelaySeconds = 0.015;

void appendOnset(OnsetCurve& curve, float onset) {
    if (curve.size() == kOnsetStepsKept) curve.erase(curve.begin());
    curve.push_back(onset);
}

}  // namespace

struct OnsetMeter::Fft {
    /// A transform of real samples is made from a complex one of half the length.
    explicit Fft(std::size_t length) : transform(length / 2, false), input(length), output(length / 2) {}
    kissfft<float> transform;
    std::vector<float> input;
    std::vector<std::complex<float>> output;
};

OnsetMeter::OnsetMeter(double sampleRate)
    : sampleRate_(sampleRate),
      samplesAStep_(static_cast<std::size_t>(std::ceil(sampleRate / kOnsetStepsASecond))),
      window_(hannWindow(std::bit_ceil(4 * samplesAStep_))),
      fft_(std::make_unique<Fft>(window_.size())),
      samples_(window_.size() - samplesAStep_) {
    history_.stepSeconds = static_cast<double>(samplesAStep_) / sampleRate;
    history_.newestTime = -kOnsetDelaySeconds;
}

OnsetMeter::~OnsetMeter() = default;

bool OnsetMeter::add(float sample) {
    samples_.push_back(std::isfinite(sample) ? std::clamp(sample, -4.0F, 4.0F) : 0);
    if (samples_.size() < window_.size()) return false;

    Levels levels = measureLevels();
    if (earlierLevels_.size() == kEarlierSteps) {
        recordOnsets(levels);
        earlierLevels_.pop_front();
    }
    earlierLevels_.push_back(std::move(levels));
    history_.newestTime += history_.stepSeconds;
    samples_.erase(samples_.begin(), samples_.begin() + static_cast<std::ptrdiff_t>(samplesAStep_));
    return true;
}

OnsetMeter::Levels OnsetMeter::measureLevels() {
    for (std::size_t at = 0; at < window_.size(); ++at) fft_->input[at] = samples_[at] * window_[at];
    fft_->transform.transform_real(fft_->input.data(), fft_->output.data());

    const auto length = static_cast<float>(window_.size());
    // With this scale a level is the root mean square of the signal in its band.
    const float powerScale = 16 / (3 * length * length);
    const double hertzABin = sampleRate_ / length;
    Levels levels;
    levels.reserve(kOnsetBandHertz.size());
    std::size_t bin = 1;
    for (const double topHertz : kOnsetBandHertz) {
        const auto lastBin = std::min(static_cast<std::size_t>(topHertz / hertzABin), fft_->output.size() - 1);
        float power = 0;
        for (; bin <= lastBin; ++bin) power += std::norm(fft_->output[bin]);
        levels.push_back(std::sqrt(power * powerScale));
    }
    return levels;
}

void OnsetMeter::recordOnsets(const Levels& levels) {
    std::array<float, 3> ranges{};
    float accent = 0;
    float snare = 0;
    for (std::size_t band = 0; band < kOnsetBandHertz.size(); ++band) {
        float before = kQuietestBand;
        for (std::size_t step = 0; step < kEarlierSteps - kSkippedSteps; ++step)
            before = std::max(before, earlierLevels_[step][band]);
        if (levels[band] <= before) continue;
        const double topHertz = kOnsetBandHertz[band];
        const auto range = std::ranges::lower_bound(kOnsetRangeHertz, topHertz) - kOnsetRangeHertz.begin();
        ranges[range] += std::sqrt(levels[band]) - std::sqrt(before);
        const float rise = levels[band] - before;
        if (topHertz <= kAccentTopHertz) accent += rise;
        if (topHertz > kSnareBottomHertz && topHertz <= kSnareTopHertz) snare += rise;
    }
    for (std::size_t range = 0; range < ranges.size(); ++range) appendOnset(history_.ranges[range], ranges[range]);
    appendOnset(history_.accents, accent);
    appendOnset(history_.snares, snare);
}

}  // namespace pvj
