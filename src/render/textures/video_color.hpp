#pragma once

#include "gl/program.hpp"
#include "picture/video_frame.hpp"

namespace pvj {

/// Whether the colours need the variant of video.frag that passes through linear light.
bool needsLinearLight(const ColorCoding& color);

/// Sets the uniforms of video.frag that turn stored numbers into colours. `guess` serves a clip with no tags.
void setColorCoding(const gl::Program& program, const ColorCoding& color, LumaWeights guess);

}  // namespace pvj
