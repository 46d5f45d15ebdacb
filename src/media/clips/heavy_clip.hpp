#pragma once

#include "media/clips/clip.hpp"
#include "picture/clip_load.hpp"

namespace pvj {

ClipLoad loadOf(const ClipFacts& facts, const VideoFrame& first);

/// Why a clip will be heavy on stage, with a command that converts it. Empty for a light one. The judgement comes from
/// its size, rate and codec and not from a stopwatch, so it is the same on every machine.
std::string adviceIfHeavy(const std::string& path, const ClipFacts& facts, const VideoFrame& first);
/// For a clip whose key frames are too far apart to play it backwards smoothly. `frame` is any of its frames.
std::string adviceForBackwards(const std::string& path, const ClipFacts& facts, const VideoFrame& frame);

}  // namespace pvj
