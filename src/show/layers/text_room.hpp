#pragma once

#include "picture/picture_loader.hpp"
#include "show/plan/frame_plan.hpp"

namespace pvj {

/// The aspect at which a line of text takes as much of the output's width as it may. A longer line gets smaller.
double widestTextAspect(double outputAspect, double scale);

/// A portal on a playlist has the output's aspect, into which a long name would be squeezed. This widens the portal to
/// its texts, up to the aspect `widest`, so that all names of a list have letters of one size.
void makeRoomForTexts(Portal& portal, double widest, PictureLoader& loader);

}  // namespace pvj
