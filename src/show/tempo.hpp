#pragma once

#include "params/store.hpp"
#include "show/frame_input.hpp"
#include "tempo/beat_clock.hpp"

namespace pvj {

/// The show's beat, and the addresses under /tempo that steer and report it.
class Tempo {
public:
    Tempo() = default;
    explicit Tempo(const BeatClock::State& state) : clock_(state) {}

    const BeatClock& clock() const { return clock_; }
    /// Does nothing unless `id` is one of the tempo's triggers. `age`: seconds before the coming frame.
    void act(ParamId id, double age, ParameterStore& store);
    void advance(const FrameInput& input, ParameterStore& store);

    /// What /tempo/bpm reads when a source says `heard`. It keeps `shown` through jitter too small to matter.
    static double shownTempo(double heard, double shown);

private:
    BeatClock clock_;
};

}  // namespace pvj
