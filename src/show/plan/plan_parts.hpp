#pragma once

#include "picture/picture_loader.hpp"
#include "show/plan/frame_plan.hpp"

namespace pvj {

// How the plans of several looks are put together into one.

/// Puts a plan of overlays on top.
void putOverlays(FramePlan& plan, const FramePlan& overlays);
/// What lies over the mix of the decks in one frame, apart from the overlays.
struct OverMix {
    std::vector<Portal> fullClip{};
    std::vector<ShaderRun> rack{};
    std::vector<Portal> title{};
    double logoPresence = 1;  ///< Of the overlays that show a picture.
    double seconds = 0;       ///< Since the last frame, frozen or not.

    bool changesNothing() const { return fullClip.empty() && rack.empty() && title.empty() && logoPresence >= 1; }
};

/// The whole frame, in its order: the mix, a full-screen clip, the rack, the title, the overlays. `plan` has the mix,
/// with `overlays` put on top.
FramePlan withAllOverMix(FramePlan plan, FramePlan overlays, OverMix over);

/// A plan that is to get parts, for the frame of `top`.
FramePlan emptyMix(const FramePlan& top, std::int64_t number);
/// Lays `part` over the parts that `whole` has.
void addPart(FramePlan& whole, FramePlan part, Entrance entrance);

/// Makes the plan stand still, and asks for all that it shows. An edit may have taken some of that out of the set.
void holdPlan(FramePlan& plan, PictureLoader& loader);
/// For the plan and all its parts.
void setSound(FramePlan& plan, const std::optional<Sound>& sound);

}  // namespace pvj
