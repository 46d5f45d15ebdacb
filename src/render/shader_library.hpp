#pragma once

#include <map>
#include <string>

#include "gl/program.hpp"

namespace pvj {

/// The text of each file in shaders/, by name.
using ShaderFiles = std::map<std::string, std::string>;

/// As they were when the program was built.
ShaderFiles builtInShaders();

/// One stage, with `defines` before it and each `#include "file"` line replaced. Throws Failure.
gl::ShaderText assembleShader(const ShaderFiles& files, const std::string& name, const std::string& defines = "");

}  // namespace pvj
