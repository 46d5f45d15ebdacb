#pragma once

#include "venue/warp.hpp"

namespace pvj {

/// The part of `warped` that moves handles. It returns that output of the venue as the move leaves it.
VenueOutput withHandleMoved(const Venue& venue, std::size_t output, const MoveHandle& move, OutputSizes sizes);

}  // namespace pvj
