#pragma once

#include <array>
#include <map>

#include "params/spec.hpp"

namespace pvj {

/// What a shader is made for or, as its role, what a show uses it as.
enum class ShaderKind { Generator, Effect, Transition };
inline constexpr std::string_view kShaderKindNames = "generator effect transition";

/// The transition that needs no shader.
inline constexpr std::string_view kDissolve = "dissolve";

/// What a shader's inputs are set to, by their names. A menu is the number that the shader wants, and not an index.
using ShaderValues = std::map<std::string, Value>;

/// A point is two parameters, whose names end like this.
inline constexpr std::array<const char*, 2> kPointParts{"/x", "/y"};

}  // namespace pvj
