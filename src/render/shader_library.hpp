#pragma once

#include <map>
#include <string>

#include "gl/program.hpp"

namespace pvj {

/// The text of each file in shaders/, by name.
using ShaderFiles = std::map<std::string, std::string>;

/// As they were when the program was built.
ShaderFiles builtInShaders();

/// Puts `defines` before both stages, and replaces each `#include "file"` line. Throws Failure.
gl::Program buildProgram(const ShaderFiles& files, const std::string& vertex, const std::string& fragment,
                         const std::string& defines = "");

/// Runs the program in use, which has fullscreen.vert, over the viewport. Needs any vertex array bound.
void drawFullscreen();

}  // namespace pvj
