#pragma once

#include <memory>
#include <type_traits>

namespace pvj {

/// Owns an object of a C library, and ends it with that library's function.
template <typename Object, auto Free>
using Owned = std::unique_ptr<Object, std::integral_constant<decltype(Free), Free>>;

}  // namespace pvj
