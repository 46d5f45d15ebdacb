#pragma once

#include <set>

#include "isf/shader_file.hpp"
#include "show/look.hpp"

namespace pvj {

// What a show's shaders declare follows their files, and not the set file. So an edited header is no edit of the set:
// it is no undo step, and what was built in the panel stays.

/// The last good reading of each shader file, by its path.
using ShaderHeaders = std::map<std::string, ShaderFile>;

/// Leaves what the set file itself says.
void dropDeclarations(ShowStructure& structure);
/// Gives the shaders of `next` what `running` knows of the same files.
void keepDeclarations(const ShowStructure& running, ShowStructure& next);

/// The state of `running` under those headers. Nothing if they change no declaration.
///
/// An input keeps its value, and one that nobody has set follows its default. A new input gets what `written`, the
/// set file's settings, has for it.
std::optional<LookState> withHeaders(const Look& running, const ShaderHeaders& headers,
                                     const std::vector<Setting>& written);

}  // namespace pvj
