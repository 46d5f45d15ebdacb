#pragma once

#include "offline/offline_renderer.hpp"

namespace pvj {

/// The one MIDI step of a knob that changes the frame time most.
struct KnobStep {
    double from = 0, to = 0;  ///< The knob's values.
    double fromSeconds = 1, toSeconds = 1;

    /// The slower frame's time over the faster one's.
    double ratio() const { return std::max(fromSeconds / toSeconds, toSeconds / fromSeconds); }
};

/// Turns a knob through its 128 positions, and one step to either side of its own value, with the show standing
/// still. Steps off zero, and those that change how many portals are drawn, do not count. The knob is then put back.
KnobStep steepestStep(OfflineRenderer& renderer, Target knob);

}  // namespace pvj
