#pragma once

#include "params/store.hpp"
#include "show/followed_audio.hpp"
#include "show/frame_input.hpp"

namespace pvj {

/// Smooths what was heard in this frame, and sets the readings under /audio, which also hold the smoothing's state.
FollowedAudio followAudio(const FrameInput& input, const MusicalTime& music, ParameterStore& store);

}  // namespace pvj
