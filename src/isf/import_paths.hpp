#pragma once

#include <functional>

#include "isf/shader_file.hpp"

namespace pvj {

/// The text of the shader's file, with each imported picture's PATH as `pathOf` gives it. An empty path leaves that one
/// as it is written. Nothing if no PATH changes. It reads the file again, and throws Failure if it cannot.
std::optional<std::string> withImportPaths(const ShaderFile& shader,
                                           const std::function<Path(const ShaderImport&)>& pathOf);

}  // namespace pvj
