#pragma once

#include "picture/picture_loader.hpp"
#include "show/plan/frame_plan.hpp"

namespace pvj {

/// Moves an overlay's portal, which has its pictures, to the edge that its `anchor` names. Its own place then counts
/// from there. A picture that is too large for the canvas is made smaller.
void anchorPortal(Portal& portal, double outputAspect, PictureLoader& loader);
/// The size and place of an anchored picture go by the shorter side, so that a logo is no larger on an upright canvas.
double anchoredScale(double outputAspect);
/// What an anchored picture leaves free at the edge, in half heights of the output.
double anchorMargin(double outputAspect);

}  // namespace pvj
