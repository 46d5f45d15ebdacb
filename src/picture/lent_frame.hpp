#pragma once

#include <memory>

#include "base/math.hpp"

namespace pvj {

/// A finished frame on its way to another program. The bytes are the GPU's, and their place is used again only when the
/// last copy of this has gone. So whoever is slow to let go gets fewer frames.
struct LentFrame {
    enum class Order { Rgba, Bgra };

    std::shared_ptr<const std::uint8_t> bytes;  ///< Four a pixel, opaque, top row first, with no gaps.
    Size size;
    Order order = Order::Rgba;
    double time = 0;  ///< On the clock of `steadySeconds`.
};

}  // namespace pvj
