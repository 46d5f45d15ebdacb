#pragma once

#include "isf/glsl_text.hpp"
#include "isf/shader_file.hpp"

namespace pvj {

bool looksLikeIsfHeader(const glsl::Comment& comment);

/// Reads the JSON of ISF 1 or 2 into `shader`, whose path is set. `start` is where the JSON stands in the file.
void readIsfHeader(std::string_view json, Position start, ShaderFile& shader, Diagnostics& diagnostics);

}  // namespace pvj
