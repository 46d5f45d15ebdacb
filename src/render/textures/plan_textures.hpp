#pragma once

#include "base/fault_guard.hpp"
#include "render/textures/clip_players.hpp"
#include "render/textures/picture_cache.hpp"

namespace pvj {

/// Finds the textures for a plan's pictures: stills in the cache, and for what moves, the frame of its moment.
class PlanTextures {
public:
    PlanTextures(PictureCache& cache, const SourceProvider& provider, ProgramCache& programs, Log& log)
        : cache_(cache), clips_(provider, programs, log), clipsGuard_("the playing of clips", log) {}

    /// Once a frame, after the show has made its requests. A picture that is not in memory is left out of its mix, so
    /// any plan can be drawn, whichever show or loader it was made with.
    TexturedPlan prepare(const FramePlan& plan);

private:
    PictureCache& cache_;
    ClipPlayers clips_;
    FaultGuard clipsGuard_;
};

}  // namespace pvj
