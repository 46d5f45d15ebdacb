#pragma once

#include "media/demuxer.hpp"

namespace pvj {

/// Throws Failure for a clip that FFmpeg decodes, but not into the picture that was meant: HEVC with alpha, and Dolby
/// Vision with no plain picture. Its text ends with the command that converts the file.
void refuseIfWronglyDecoded(const av::Demuxer& demuxer, const AVFrame& first);

}  // namespace pvj
