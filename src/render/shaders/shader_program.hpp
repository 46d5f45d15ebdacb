#pragma once

#include "gl/program.hpp"
#include "isf/shader_file.hpp"

namespace pvj {

/// The texture unit of the picture that an effect is mixed with. The shader's own samplers count up from 0: its
/// inputs, then its imported pictures, then its buffers.
inline constexpr unsigned kDryUnit = kMaxShaderPictures;

/// A performer's shader that the driver has linked.
struct ShaderProgram {
    ShaderFile file;
    gl::Program program;
    std::vector<std::string> inputUniforms;  ///< One for each input.
    /// False if it may leave pixels out, by `discard` or by moving its corners.
    bool fillsTarget = true;
};

/// Null if the host or the driver refuses it. Its errors are then in `diagnostics`, at the lines of the author's files.
std::shared_ptr<const ShaderProgram> compileShader(ShaderFile file, Diagnostics& diagnostics);

}  // namespace pvj
