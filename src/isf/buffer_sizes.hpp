#pragma once

#include "isf/shader_file.hpp"
#include "params/shader_values.hpp"

namespace pvj {

struct BufferSize {
    Size pixels;
    Point exact;  ///< As its formulas give it. Shaders were written against hosts that leave the fraction in.
};

/// One for each of the shader's buffers, when it draws at `output`. Throws Failure if they would take more memory
/// than the limit.
std::vector<BufferSize> bufferSizes(const ShaderFile& shader, Size output, const ShaderValues& values);

/// Why this cannot be a buffer's WIDTH or HEIGHT; empty if it can. The shader's inputs have been read.
std::string formulaProblem(const std::string& formula, const ShaderFile& shader);

}  // namespace pvj
