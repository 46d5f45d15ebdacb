#pragma once

#include <fmt/core.h>

#include "base/diagnostics.hpp"
#include "base/math.hpp"

namespace pvj {

/// A still with more pixels is refused from its header alone.
inline constexpr std::size_t kMaxImagePixels = 250'000'000;
/// Either way up.
inline constexpr Size kMaxVideoSize{8192, 4320};

/// Throws Failure unless a clip may have that size.
inline void checkVideoSize(Size size) {
    if (size.width <= 0 || size.height <= 0) throw Failure("it is damaged: its picture has no size");
    if (size.area() > kMaxVideoSize.area() || std::max(size.width, size.height) > kMaxVideoSize.width)
        throw Failure(fmt::format("it is larger than the limit of {}x{}", kMaxVideoSize.width, kMaxVideoSize.height));
}

}  // namespace pvj
