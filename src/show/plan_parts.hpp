#pragma once

#include <set>

#include "base/time.hpp"
#include "picture/picture_loader.hpp"
#include "show/frame_plan.hpp"

namespace pvj {

// How the plans of several looks are put together into one.

/// A look comes in after this many seconds even if a picture of it is still loading.
inline constexpr double kLongestWaitForPictures = 2;

/// Takes the overlays of those layers out of the plan, and returns a plan of them alone.
FramePlan takeOverlays(FramePlan& plan, const std::set<std::string>& layers);
/// Puts a plan of overlays on top.
void putOverlays(FramePlan& plan, const FramePlan& overlays);
/// Lays `part` over the parts that `whole` has.
void addPart(FramePlan& whole, FramePlan part, Entrance entrance);

/// `transition` is a shader's file, or empty for a dissolve.
bool isLoading(const std::string& transition, PictureLoader& loader);
/// A transition that cannot run is a dissolve.
Entrance planEntrance(double progress, const std::string& transition, const MusicalTime& music, PictureLoader& loader);

/// Makes the plan stand still, and asks for all that it shows. An edit may have taken some of that out of its look.
void holdPlan(FramePlan& plan, PictureLoader& loader);
/// For the plan and all its parts.
void setSound(FramePlan& plan, const std::optional<Sound>& sound);

}  // namespace pvj
