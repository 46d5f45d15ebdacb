#pragma once

#include "isf/preprocessor/macros.hpp"

namespace pvj::glsl {

/// Whether the words after #if or #elif, which stands at `position`, are true. A name that is no macro counts as 0.
/// Throws Error.
bool isConditionTrue(std::span<const Word> words, Position position, Macros& macros);

}  // namespace pvj::glsl
