#include "audio/band_meter.hpp"

#include <kissfft/kissfft.hh>

#include <numeric>
#include <span>

#include "audio/hann_window.hpp"
#include "base/math.hpp"

namespace pvj {
namespace {

struct BandLayout {
    double windowSeconds = 0;
    std::size_t count = 0;
    double kneeHertz = 0;  ///< Bands are evenly spaced well below this, and by ratios well above.
};

constexpr BandLayout kLongLayout{.windowSeconds = 2048 / 24000.0, .count = BandMeter::kLongBands, .kneeHertz = 150};
constexpr BandLayout kShortLayout{.windowSeconds = 512 / 24000.0, .count = BandMeter::kShortBands, .kneeHertz = 200};
constexpr Range kHeardHertz{20, 11000};
/// The power of -60 dBFS.
constexpr double kQuietestPeak = 1e-6;
/// Of the power's natural logarithm, which comes to 0.3 dB a second.
constexpr double kPeakFallAStep = 0.0014;
constexpr double kFloorShare = 1e-6;

/// The even length nearest to that one whose only factors are 2, 3 and 5, since those transform quickly.
std::size_t quickLengthNear(double length) {
    const auto isQuick = [](long number) {
        for (const long factor : {2, 3, 5}) {
            while (number % factor == 0) number /= factor;
        }
        return number == 1;
    };
    const long half = std::max(std::lround(length / 2), 1L);
    for (long distance = 0;; ++distance) {
        if (isQuick(half + distance)) return static_cast<std::size_t>(2 * (half + distance));
        if (isQuick(half - distance)) return static_cast<std::size_t>(2 * (half - distance));
    }
}

}  // namespace

/// One length of spectrum, summed under overlapping triangles.
class BandMeter::Bands {
public:
    Bands(const BandLayout& layout, double sampleRate)
        : window_(hannWindow(quickLengthNear(layout.windowSeconds * sampleRate))),
          transform_(window_.size() / 2, false),
          windowed_(window_.size()),
          spectrum_(window_.size() / 2),
          count_(layout.count) {
        const auto length = static_cast<double>(window_.size());
        const double lowest = kHeardHertz.low + layout.kneeHertz;
        const double ratio =
            std::pow((kHeardHertz.high + layout.kneeHertz) / lowest, 1.0 / static_cast<double>(count_ + 1));
        const auto edge = [&](std::size_t index) { return lowest * std::pow(ratio, index) - layout.kneeHertz; };
        // With this the bands add up to the mean square of the sound.
        const double scale = 16 / (3 * length * length);
        for (std::size_t band = 0; band < count_; ++band) {
            const double low = edge(band);
            const double middle = edge(band + 1);
            const double high = edge(band + 2);
            for (std::size_t bin = 1; bin < spectrum_.size(); ++bin) {
                const double hertz = static_cast<double>(bin) * sampleRate / length;
                const double weight = std::min((hertz - low) / (middle - low), (high - hertz) / (high - middle));
                if (weight > 0)
                    shares_.push_back({.bin = bin, .band = band, .weight = static_cast<float>(weight * scale)});
            }
        }
    }

    std::size_t length() const { return window_.size(); }

    /// Of the window that ends with the last of `samples`.
    std::vector<float> powersOf(std::span<const float> samples) {
        std::ranges::transform(samples.last(length()), window_, windowed_.begin(), std::multiplies());
        transform_.transform_real(windowed_.data(), spectrum_.data());
        std::vector<float> powers(count_);
        for (const Share& share : shares_) powers[share.band] += share.weight * std::norm(spectrum_[share.bin]);
        return powers;
    }

private:
    struct Share {
        std::size_t bin = 0;
        std::size_t band = 0;
        float weight = 0;
    };

    std::vector<float> window_;
    kissfft<float> transform_;
    std::vector<float> windowed_;
    std::vector<std::complex<float>> spectrum_;
    std::size_t count_;
    std::vector<Share> shares_;
};

BandMeter::BandMeter(double sampleRate)
    : sampleRate_(sampleRate),
      long_(std::make_unique<Bands>(kLongLayout, sampleRate)),
      short_(std::make_unique<Bands>(kShortLayout, sampleRate)),
      samples_(long_->length()) {}

BandMeter::~BandMeter() = default;

bool BandMeter::add(float sample) {
    samples_.push_back(std::isfinite(sample) ? std::clamp(sample, -4.0F, 4.0F) : 0);
    const double endOfHalfStep = static_cast<double>(halfSteps_ + 1) * kStepSeconds / 2 * sampleRate_;
    if (static_cast<double>(++samplesAdded_) + 0.5 < endOfHalfStep) return false;

    samples_.erase(samples_.begin(), samples_.end() - static_cast<std::ptrdiff_t>(long_->length()));
    if (++halfSteps_ % 2 == 1) {
        earlyPowers_ = short_->powersOf(samples_);
        return false;
    }
    finishStep();
    return true;
}

void BandMeter::finishStep() {
    std::vector<float> powers = long_->powersOf(samples_);
    const double whole = std::accumulate(powers.begin(), powers.end(), 0.0);
    loudness_ = std::sqrt(whole);
    peakPower_ = std::max(whole + kQuietestPeak, peakPower_ * std::exp(-kPeakFallAStep));

    const std::vector<float> latePowers = short_->powersOf(samples_);
    powers.insert(powers.end(), earlyPowers_.begin(), earlyPowers_.end());
    powers.insert(powers.end(), latePowers.begin(), latePowers.end());
    const Features before = features_;
    for (std::size_t band = 0; band < kLevels; ++band)
        features_[band] = static_cast<float>(std::log1p(powers[band] / (kFloorShare * peakPower_)) / 8);

    // An early short band rises from the late one of the step before, and a late one from the early one.
    for (std::size_t band = 0; band < kLevels; ++band) {
        const bool isLate = band >= kLongBands + kShortBands;
        const float earlier =
            isLate ? features_[band - kShortBands] : before[band < kLongBands ? band : band + kShortBands];
        features_[kLevels + band] = 4 * std::max(features_[band] - earlier, 0.0F);
    }
}

}  // namespace pvj
