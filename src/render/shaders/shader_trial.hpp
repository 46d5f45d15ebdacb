#pragma once

#include "render/shaders/shader_program.hpp"

namespace pvj {

/// Draws a new shader at small sizes, and returns the seconds that one frame at `output` would take. For a worker with
/// a context of its own. A driver finishes compiling only at the first draw, so this also keeps that off the frame.
/// Throws Failure.
double tryShader(const std::shared_ptr<const ShaderProgram>& shader, Size output);

/// A software renderer makes new code for each format that is read or written. This draws with those of the master.
void rehearseOnMaster(const std::shared_ptr<const ShaderProgram>& shader);

}  // namespace pvj
