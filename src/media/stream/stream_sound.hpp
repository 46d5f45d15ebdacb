#pragma once

#include <utility>

#include "input/sound_block.hpp"
#include "media/ffmpeg.hpp"

namespace pvj {

/// Lays the audio input on a stream's timeline. A sound card's clock is not the computer's, blocks arrive unevenly, and
/// the input may go and come back at another rate. Out comes one unbroken run of samples at 48 kHz, in which each sound
/// stands at the time that it was heard. Throws Failure.
class StreamSound {
public:
    static constexpr int kRate = 48000;

    /// The first sample is for that moment of `steadySeconds`.
    explicit StreamSound(double startTime) : startTime_(startTime) {}

    void add(const SoundBlock& block);
    /// Fills in silence if the input has given nothing until a little before `time`. Receivers wait for sound.
    void keepUpWith(double time);
    /// Left and right in turn, since the last call.
    std::vector<float> take() { return std::exchange(ready_, {}); }

private:
    double timeReached() const { return startTime_ + static_cast<double>(framesMade_) / kRate; }
    void startResampler(int rate);

    double startTime_;
    std::int64_t framesMade_ = 0;
    av::Resampler resampler_;
    int inputRate_ = 0;
    double resamplerStart_ = 0;
    std::vector<float> ready_;
};

}  // namespace pvj
