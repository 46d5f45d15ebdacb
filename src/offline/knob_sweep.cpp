#include "offline/knob_sweep.hpp"

#include "params/value.hpp"

namespace pvj {
namespace {

constexpr int kLastMidiValue = 127;

struct KnobTiming {
    double value = 0;
    double seconds = 0;
    std::size_t portals = 0;
};

/// The fastest of some frames, since whatever disturbs a measurement only ever adds time.
KnobTiming timeKnobAt(OfflineRenderer& renderer, Target knob, double value, int frames) {
    // In a frame of no length, trails would rest.
    constexpr double kInstant = 1e-9;
    renderer.show().apply({.target = knob, .value = value});
    KnobTiming timing{.value = value, .seconds = 1e9};
    for (int frame = 0; frame < frames; ++frame) {
        const double start = steadySeconds();
        renderer.draw(kInstant);
        glFinish();
        timing.seconds = std::min(timing.seconds, steadySeconds() - start);
    }
    timing.portals = renderer.renderer().portalsDrawn();
    return timing;
}

KnobStep stepBetween(const KnobTiming& from, const KnobTiming& to) {
    return {.from = from.value, .to = to.value, .fromSeconds = from.seconds, .toSeconds = to.seconds};
}

}  // namespace

// Each position is timed briefly. A step that looks like the steepest so far is timed again with more frames.
KnobStep steepestStep(OfflineRenderer& renderer, Target knob) {
    constexpr int kBriefly = 2;
    constexpr int kThoroughly = 8;
    const ParameterStore& store = renderer.show().storeOf(knob);
    const Value original = store.portable(knob);
    const auto valueOf = [&](double position) { return valueAt(position, store.knob(knob), store.spec(knob).taper); };
    KnobStep steepest;
    const auto consider = [&](const KnobTiming& from, const KnobTiming& to) {
        if (from.value == 0 || to.value == 0 || from.portals != to.portals) return;
        if (stepBetween(from, to).ratio() <= steepest.ratio()) return;
        const KnobTiming again = timeKnobAt(renderer, knob, from.value, kThoroughly);
        const KnobStep step = stepBetween(again, timeKnobAt(renderer, knob, to.value, kThoroughly));
        if (step.ratio() > steepest.ratio()) steepest = step;
    };

    const KnobTiming own = timeKnobAt(renderer, knob, store.number(knob), kThoroughly);
    if (store.knob(knob).contains(own.value)) {
        const double position = positionOf(own.value, store.knob(knob), store.spec(knob).taper);
        for (const double step : {-1.0, 1.0})
            consider(own, timeKnobAt(renderer, knob, valueOf(position + step / kLastMidiValue), kBriefly));
    }
    KnobTiming before = timeKnobAt(renderer, knob, valueOf(0), kBriefly);
    for (int midi = 1; midi <= kLastMidiValue; ++midi) {
        const KnobTiming after =
            timeKnobAt(renderer, knob, valueOf(static_cast<double>(midi) / kLastMidiValue), kBriefly);
        consider(std::exchange(before, after), after);
    }
    renderer.show().apply({.target = knob, .value = original});
    return steepest;
}

}  // namespace pvj
