#pragma once

#include "offline/offline_renderer.hpp"

namespace pvj {

struct FlashTally {
    int frames = 0;
    int dimmed = 0;          ///< By the flash limiter.
    double lowestShare = 1;  ///< Of the sum of a frame's levels, what the limiter left.
};

/// Draws one show twice at 30 frames a second, and compares the pixels. It switches the limiter of `limited` on.
/// The result is by named look and variation, and keeps the frames in which a look comes in apart.
std::map<std::string, FlashTally> surveyFlashes(OfflineRenderer& plain, OfflineRenderer& limited, double seconds);

}  // namespace pvj
