#pragma once

#include "base/time.hpp"
#include "input/audio_levels.hpp"

namespace pvj {

class Pilot;

/// All that reaches the show from outside, apart from commands and whether its pictures are ready.
struct FrameInput {
    double seconds = 0;  ///< Since the previous frame. May be of any length, and negative.
    double outputAspect = 16.0 / 9;
    std::optional<BeatReading> beat{};
    AudioLevels audio{};
    double lag = 0;       ///< The venue's, in seconds; added to /tempo/offset.
    bool isDrawn = true;  ///< False for a frame that `render` passes over.
    /// In a replay, what decides in place of the show's own autopilot. It must outlive the frame.
    Pilot* pilot = nullptr;
};

}  // namespace pvj
