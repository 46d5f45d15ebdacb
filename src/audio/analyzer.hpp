#pragma once

#include <memory>
#include <span>
#include <vector>

#include "input/audio_levels.hpp"

namespace pvj {

/// Samples to bands and onsets. Each band is measured against its own recent peak, so a quiet line input and a loud
/// room read alike; below about -60 dBFS everything rests at 0.
class Analyzer {
public:
    explicit Analyzer(double sampleRate);
    ~Analyzer();

    /// Mono, in blocks of any length.
    void feed(std::span<const float> samples);
    /// The loudest since the last call. When no whole step of audio has come since, the same again without its onset.
    AudioLevels take();

private:
    struct Fft;

    void analyse();
    void describeSound(const std::vector<double>& power, double gate);
    bool detectOnset(const std::vector<double>& power, double loudest);

    double sampleRate_;
    std::size_t length_, hop_;
    std::vector<float> window_;
    std::unique_ptr<Fft> fft_;
    std::vector<float> samples_;
    std::array<double, 4> peaks_{};
    std::vector<double> recentSpectrum_;
    std::array<double, Sound::kLength> magnitudes_{};
    double peakMagnitude_ = 0, peakSample_ = 0;
    double usualFlux_ = 0, peakFlux_ = 0, sinceOnset_ = 1;
    AudioLevels levels_;
    bool taken_ = true;
};

}  // namespace pvj
