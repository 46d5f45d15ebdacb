#pragma once

#include <cairo.h>

#include <functional>

#include "picture/picture.hpp"

namespace pvj {

/// What `draw` paints on a clear image of that size, with straight alpha. Throws Failure if Cairo fails.
Image drawnWithCairo(Size size, const std::function<void(cairo_t& painter)>& draw);

}  // namespace pvj
