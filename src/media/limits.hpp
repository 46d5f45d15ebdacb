#pragma once

#include <fmt/core.h>

#include "base/diagnostics.hpp"
#include "base/math.hpp"

namespace pvj {

/// A still with more pixels is refused from its header alone.
inline constexpr std::size_t kMaxImagePixels = 250'000'000;
/// So much of a still's start is read for its header. A colour profile and other notes may come before what is sought.
inline constexpr std::size_t kBytesBeforePixels = std::size_t{256} << 10U;
/// Either way up.
inline constexpr Size kMaxVideoSize{8192, 4320};

/// Throws Failure unless a still may have that size.
inline void checkStillSize(Size size) {
    if (size.area() <= kMaxImagePixels) return;
    throw Failure(
        fmt::format("{}x{} is over the limit of {} megapixels", size.width, size.height, kMaxImagePixels / 1'000'000));
}

/// Throws Failure unless a clip may have that size.
inline void checkVideoSize(Size size) {
    if (size.width <= 0 || size.height <= 0) throw Failure("it is damaged: its picture has no size");
    if (size.area() > kMaxVideoSize.area() || std::max(size.width, size.height) > kMaxVideoSize.width)
        throw Failure(fmt::format("it is larger than the limit of {}x{}", kMaxVideoSize.width, kMaxVideoSize.height));
}

}  // namespace pvj
