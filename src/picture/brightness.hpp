#pragma once

#include "picture/picture.hpp"

namespace pvj {

// A picture's brightness is the root mean square of its luma, from 0 to 1, over a grid of its pixels. So a few bright
// things on black count for more than they would in a plain mean.

double brightnessOf(const Image& image);
/// Nothing for a frame that only the GPU can read, or that is in HDR.
std::optional<double> brightnessOf(const VideoFrame& frame);

/// What brings a picture of that brightness `amount` of the way to a usual one.
double levellingGain(std::optional<double> brightness, double amount);

/// The same, but it is never below 1, so white stays white.
double liftingGain(std::optional<double> brightness, double amount);

}  // namespace pvj
