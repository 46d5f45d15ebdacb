#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "audio/beat_lock.hpp"
#include "audio/onset_meter.hpp"
#include "input/heard_beat.hpp"

namespace pvj {

/// Samples to a tempo and a running count of beats.
///
/// `OnsetMeter` turns the samples into onsets, and `BeatLock` lays a grid of beats over those four times a second. That
/// grid moves in jumps. The count given out never does: it runs a little faster or slower until it meets the grid.
///
/// It allocates, so it does not belong in an audio callback.
class BeatTracker {
public:
    explicit BeatTracker(double sampleRate);

    /// Mono, in blocks of any length. The result does not depend on their lengths.
    void feed(std::span<const float> mono);
    /// Nothing until a beat is found. It runs on at the same tempo through a breakdown, and is nothing again after a
    /// minute with no beat.
    std::optional<HeardBeat> reading() const;

private:
    double secondsFed() const { return static_cast<double>(samplesFed_) / sampleRate_; }
    void steerCount();

    double sampleRate_;
    std::int64_t samplesFed_ = 0;
    double nextUpdateTime_ = 0;
    OnsetMeter onsets_;
    BeatLock lock_;
    BeatGrid count_;  ///< Its tempo includes the steering, and is 0 while not locked.
};

}  // namespace pvj
