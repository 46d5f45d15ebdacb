#pragma once

#include <string_view>

namespace pvj::glsl {

/// Mesa walks an expression by recursion, and runs out of stack between 10,000 and 20,000 operators.
inline constexpr std::size_t kMaxOperators = 4000;
/// A driver copies a function into every place that calls it, so a short file can stand for a huge program.
inline constexpr std::size_t kMaxInlinedTokens = 400'000;

/// Throws Error for preprocessed code that would crash a driver's compiler or fill the memory. `entry` is the function
/// that the host calls.
void checkDriverLimits(std::string_view code, std::string_view entry);

}  // namespace pvj::glsl
