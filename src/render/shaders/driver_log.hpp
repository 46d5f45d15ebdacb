#pragma once

#include "base/diagnostics.hpp"

namespace pvj {

/// No shader within the limit on size has that many lines.
inline constexpr int kFirstHostLine = 2'000'000;

/// Turns what a GLSL compiler said of a performer's file into at least one error. It knows how Mesa, NVIDIA and AMD
/// write a line number. An error in the host's lines, or with no line, stands at line 1.
void addDriverErrors(const std::string& file, const std::string& log, Diagnostics& diagnostics);

}  // namespace pvj
