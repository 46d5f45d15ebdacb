#pragma once

#include "picture/picture_loader.hpp"
#include "show/plan/frame_plan.hpp"

namespace pvj {

// How the plans of several looks are put together into one.

/// Puts a plan of overlays on top.
void putOverlays(FramePlan& plan, const FramePlan& overlays);
/// A plan that is to get parts, for the frame of `top`.
FramePlan emptyMix(const FramePlan& top, std::int64_t number);
/// Lays `part` over the parts that `whole` has.
void addPart(FramePlan& whole, FramePlan part, Entrance entrance);

/// Makes the plan stand still, and asks for all that it shows. An edit may have taken some of that out of the set.
void holdPlan(FramePlan& plan, PictureLoader& loader);
/// For the plan and all its parts.
void setSound(FramePlan& plan, const std::optional<Sound>& sound);

}  // namespace pvj
