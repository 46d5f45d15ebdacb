#pragma once

#include "isf/glsl_text.hpp"
#include "isf/shader_file.hpp"

namespace pvj {

/// For a file without a header: a gl-transition or a Shadertoy. Its own uniforms are its inputs, and a comment such
/// as `// = 0.5` gives a default. `shader` holds the code. Throws Failure if it is neither.
void readPlainGlsl(const std::vector<glsl::Comment>& comments, ShaderFile& shader);

}  // namespace pvj
