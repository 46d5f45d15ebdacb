#pragma once

#include "picture/picture_loader.hpp"
#include "show/plan/frame_plan.hpp"

namespace pvj {

/// Moves an overlay's portal, which has its pictures, to the edge that its `anchor` names. Its own place then counts
/// from there. A picture that is too large for the canvas is made smaller.
void anchorPortal(Portal& portal, double outputAspect, PictureLoader& loader);
/// What an anchored picture leaves free at the edge, in half heights of the output.
double anchorMargin(double outputAspect);

}  // namespace pvj
