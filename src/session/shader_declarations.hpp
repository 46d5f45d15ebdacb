#pragma once

#include <set>

#include "isf/shader_file.hpp"
#include "show/set/composition.hpp"

namespace pvj {

// What a show's shaders declare follows their files, and not the set file. So an edited header is no edit of the set:
// it is no undo step, and what was built in the panel stays.

/// The last good reading of each shader file, by its path.
using ShaderHeaders = std::map<std::string, ShaderFile>;

/// Leaves what the set file itself says.
void dropDeclarations(Set& set);
/// Gives the shaders of `next` what `running` knows of the same files.
void keepDeclarations(const Set& running, Set& next);

bool hasNewerHeaders(const Set& set, const ShaderHeaders& headers);
/// The running set under those headers.
///
/// An input keeps its value, and one that nobody has set follows its default. A new input gets what `written`, the
/// set file's settings, has for it.
SetWithValues withHeaders(const SetWithValues& running, const ShaderHeaders& headers,
                          const std::vector<Setting>& written);

}  // namespace pvj
