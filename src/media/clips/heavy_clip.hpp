#pragma once

#include "media/clips/clip.hpp"

namespace pvj {

/// Why a clip will be heavy on stage, with a command that converts it. Empty for a light one. The judgement comes from
/// its size, rate and codec and not from a stopwatch, so it is the same on every machine.
std::string adviceIfHeavy(const std::string& path, const ClipFacts& facts, const VideoFrame& first);

}  // namespace pvj
