#pragma once

#include <array>
#include <deque>
#include <memory>
#include <vector>

#include "audio/onset_history.hpp"

namespace pvj {

/// Samples to onset curves, in steps of about 5 ms.
///
/// Each step takes the spectrum of the last 21 ms or so and sums it into bands. A band's onset is its rise above the
/// loudest that it was 10 to 35 ms before. Comparing with the loudest ignores the ripple of a held bass note, whose
/// period is as long as the window.
class OnsetMeter {
public:
    explicit OnsetMeter(double sampleRate);
    ~OnsetMeter();

    /// Returns whether this sample completed a step.
    bool add(float sample);
    const OnsetHistory& history() const { return history_; }

private:
    struct Fft;
    /// The amplitude of each band.
    using Levels = std::vector<float>;

    Levels measureLevels();
    void recordOnsets(const Levels& levels);

    double sampleRate_;
    std::size_t samplesAStep_;
    std::vector<float> window_;
    std::unique_ptr<Fft> fft_;
    std::vector<float> samples_;
    std::deque<Levels> earlierLevels_;  ///< Oldest first.
    OnsetHistory history_;
};

}  // namespace pvj
