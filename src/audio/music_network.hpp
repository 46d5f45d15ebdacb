#pragma once

#include <memory>

#include "audio/band_meter.hpp"
#include "audio/chances.hpp"

namespace pvj {

/// Runs the music model, a step at a time. docs/music-model.md says how it was trained.
///
/// The model is a stack of convolutions over time that look only backwards. A state of 96 numbers passes through 18
/// blocks. Each block adds to the state what it makes of this step and of two earlier ones, up to ten seconds back.
/// After the first five, the model also gets the likeness of this step to each step of the last 3.2 seconds, which
/// shows the tempo. scripts/music_model/network.py is the same network, and the two must change together.
class MusicNetwork {
public:
    MusicNetwork();
    ~MusicNetwork();

    Chances step(const BandMeter::Features& features);

private:
    struct Weights;
    struct Memory;

    std::unique_ptr<const Weights> weights_;
    std::unique_ptr<Memory> memory_;
};

}  // namespace pvj
