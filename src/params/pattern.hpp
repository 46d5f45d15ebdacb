#pragma once

#include <string_view>

namespace pvj {

inline constexpr std::size_t kLongestPattern = 256;

bool isPattern(std::string_view address);

/// OSC 1.0 matching: ? * [a-z] [!a-z] {a,b}, none of which crosses a slash. It tracks every possible position at once
/// instead of backtracking, so no pattern costs more than its length times the address's.
bool matchesPattern(std::string_view pattern, std::string_view address);

}  // namespace pvj
