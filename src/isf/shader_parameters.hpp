#pragma once

#include "isf/shader_file.hpp"
#include "params/shader_values.hpp"

namespace pvj {

/// Whether the show gives it its pictures or its progress, when the shader is used in that role.
bool isFilledByShow(const ShaderFile& shader, ShaderKind role, const ShaderInput& input);

/// The inputs that a performer sets, as parameters. A point is two numbers. Pictures and sound are no parameters.
std::vector<ParamSpec> parametersOf(const ShaderFile& shader, ShaderKind role);

/// What the input's uniform is to hold. What `values` lacks, or has as another kind, is at its default.
std::array<double, 4> numbersOf(const ShaderInput& input, const ShaderValues& values);

}  // namespace pvj
