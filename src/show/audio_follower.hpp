#pragma once

#include "params/store.hpp"
#include "show/frame_input.hpp"

namespace pvj {

/// Moves the readings under /audio towards what was heard, by /audio/attack and /audio/release, and returns them. The
/// readings are all the memory that it needs.
AudioLevels followAudio(const FrameInput& input, ParameterStore& store);

}  // namespace pvj
