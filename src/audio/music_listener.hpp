#pragma once

#include <functional>
#include <span>

#include "audio/beat_tracker.hpp"
#include "audio/music_network.hpp"
#include "audio/passage_reader.hpp"

namespace pvj {

/// Samples to the beat, the bar and the passage, with no look ahead.
///
/// `BandMeter` turns the samples into steps, and `MusicNetwork` each step into chances. `BeatTracker` and
/// `PassageReader` make steady decisions of those.
///
/// It allocates, so it does not belong in an audio callback.
class MusicListener {
public:
    /// What was heard at the end of one step, and what that rested on.
    struct Step {
        Heard heard{};
        float support = 0;    ///< How far the model agreed with the beat, from 0 to 1.
        float agreement = 0;  ///< The same for the beat and the bar together.
        float calm = 0;       ///< The model's chances.
        float drop = 0;
    };

    explicit MusicListener(double sampleRate);

    /// Mono, in blocks of any length. The result does not depend on their lengths.
    void feed(std::span<const float> mono, const std::function<void(const Step&)>& afterStep = {});
    /// At the end of the last sample.
    Heard heard() const;

private:
    Step step();

    double sampleRate_;
    BandMeter meter_;
    MusicNetwork network_;
    BeatTracker tracker_;
    PassageReader passages_;
    Heard heard_{.music = {.passage = MusicPassage::Beat}};
    std::int64_t samplesSinceStep_ = 0;
};

}  // namespace pvj
