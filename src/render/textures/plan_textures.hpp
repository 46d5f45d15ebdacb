#pragma once

#include "base/fault_guard.hpp"
#include "base/time.hpp"
#include "render/shaders/shader_host.hpp"
#include "render/textures/clip_players.hpp"
#include "render/textures/live_inputs.hpp"
#include "render/textures/picture_cache.hpp"

namespace pvj {

/// Loads what a show asks for, and finds the textures for its plan: stills in the cache, and for what moves, the frame
/// of its moment.
class PlanTextures : public PictureLoader {
public:
    PlanTextures(PictureCache& cache, const SourceProvider& provider, ProgramCache& programs, Log& log,
                 std::optional<ShaderCache::Live> live = std::nullopt)
        : cache_(cache),
          shaders_(provider, cache, log, std::move(live)),
          clips_(provider, programs, log),
          clipsGuard_("the playing of clips", log) {}

    PictureStatus request(const SourceSpec& source, Need need) override;
    /// Once a frame, after the show has made its requests. A picture that is not in memory is left out of its mix, so
    /// any plan can be drawn, whichever show or loader it was made with. Shaders will run at about the canvas's size.
    TexturedPlan prepare(const FramePlan& plan, Size canvas);

    /// After `prepare`, for one more plan. Its clips stand on their first frames.
    TexturedPlan prepareStill(const FramePlan& plan);

    ShaderCache& shaders() { return shaders_.cache; }
    const ShaderCache& shaders() const { return shaders_.cache; }
    const LiveInputs& liveInputs() const { return liveInputs_; }

private:
    TexturedPlan find(const FramePlan& plan, std::vector<ClipPlayers::Use>& uses);
    void findPictures(const Portal& portal, PortalTextures& textures, std::vector<ClipPlayers::Use>& uses) const;
    void findInputImages(TexturedPlan& textured, std::vector<ClipPlayers::Use>& uses) const;

    PictureCache& cache_;
    ShaderHost shaders_;
    LiveInputs liveInputs_;
    double frameStart_ = steadySeconds();  ///< All requests of one frame count as made at this moment.
    ClipPlayers clips_;
    FaultGuard clipsGuard_;
};

}  // namespace pvj
