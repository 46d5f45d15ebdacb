#pragma once

#include <string>
#include <string_view>

namespace pvj::glsl {

/// Makes every variable of preprocessed code start at zero, as WebGL promises and desktop GLSL does not. Each line
/// stays where it is. The result ends with a function pvj_zeroGlobals, which the host must call first. Throws Error.
std::string withVariablesAtZero(std::string_view code);

}  // namespace pvj::glsl
