#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

namespace pvj {

/// The music model hears the sound in steps of this many seconds.
inline constexpr double kStepSeconds = 0.02;

/// Samples at any rate to the input of the music model. scripts/music_model/network.py does the same for its training.
///
/// Each step has three spectra, summed into bands. One of the last 85 ms tells notes apart. Two of 21 ms, taken half a
/// step apart, time the drums. Each band gives its level and its rise, on a logarithmic scale below the recent peak of
/// the whole, so that the input's gain does not matter.
class BandMeter {
public:
    static constexpr std::size_t kLongBands = 72;
    static constexpr std::size_t kShortBands = 24;
    static constexpr std::size_t kLevels = kLongBands + 2 * kShortBands;
    /// All levels, and then all rises.
    using Features = std::array<float, 2 * kLevels>;

    explicit BandMeter(double sampleRate);
    ~BandMeter();

    /// Returns whether this sample completed a step.
    bool add(float sample);
    const Features& features() const { return features_; }
    /// The root mean square of the last step's long spectrum, where 1 is full scale.
    double loudness() const { return loudness_; }

private:
    class Bands;

    void finishStep();

    double sampleRate_;
    std::unique_ptr<Bands> long_, short_;
    std::vector<float> samples_;  ///< The long window, and what has come since the last half step.
    std::int64_t samplesAdded_ = 0;
    std::int64_t halfSteps_ = 0;
    std::vector<float> earlyPowers_;  ///< Of the short spectrum in the middle of this step.
    double peakPower_ = 0;
    double loudness_ = 0;
    Features features_{};
};

}  // namespace pvj
