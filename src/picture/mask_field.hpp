#pragma once

#include "picture/picture.hpp"

namespace pvj {

/// Enough for corners that stay sharp on a 4K screen.
inline constexpr std::size_t kMaxMaskPixels = 2'500'000;

/// Turns a still into a mask: a picture of the distances to the outline of the part that `maskCoverageOf` finds. The
/// result has about `maxPixels` texels at most. This takes some tenths of a second, so it is for a worker. Throws
/// Failure if the picture moves or has no outline.
Picture makeMaskField(const Picture& still, std::size_t maxPixels);

}  // namespace pvj
