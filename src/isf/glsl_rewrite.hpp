#pragma once

#include <set>

#include "isf/shader_file.hpp"

namespace pvj {

/// All that the host adds to a shader, and each name that it has to change, starts with this.
inline constexpr std::string_view kHostPrefix = "pvj_";
/// A name of the author's starts with this if the host or the driver has that name too.
inline constexpr std::string_view kAuthorPrefix = "pvj_own_";

enum class GlslStage { Vertex, Fragment };

/// The names of the variables that the host declares for this shader, as its code spells them.
std::set<std::string> namesOfHost(const ShaderFile& shader);

/// The name that an input, a buffer or an imported picture has in the rewritten code.
std::string uniformName(const ShaderFile& shader, const std::string& name);

/// The author's code as GLSL 3.30 takes it, line for line, with its macros expanded and its variables starting at
/// zero. Its `main` is called pvj_main, and the host must call pvj_zeroGlobals first. It needs no GL. Nothing if a
/// directive is wrong or the code is past a limit.
std::optional<std::string> rewrittenCode(const ShaderFile& shader, GlslStage stage, Diagnostics& diagnostics);

}  // namespace pvj
