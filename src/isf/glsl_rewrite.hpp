#pragma once

#include <set>

#include "isf/shader_file.hpp"

namespace pvj {

/// All that the host adds to a shader, and each name that it has to change, starts with this.
inline constexpr std::string_view kHostPrefix = "pvj_";

enum class GlslStage { Vertex, Fragment };

/// The names of the variables that the host declares for this shader, as its code spells them.
std::set<std::string> namesOfHost(const ShaderFile& shader);

/// The name that an input, a buffer or an imported picture has in the rewritten code.
std::string uniformName(const ShaderFile& shader, const std::string& name);

/// The author's code as GLSL 3.30 takes it, line for line. Its `main` is called pvj_main.
std::string rewrittenCode(const ShaderFile& shader, GlslStage stage);

}  // namespace pvj
