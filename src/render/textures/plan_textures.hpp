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
          atHand_(cache, provider, programs, log),
          clips_(provider, atHand_, programs, log),
          clipsGuard_("the playing of clips", log) {}

    PictureStatus request(const SourceSpec& source, Need need) override;
    /// Before `prepare`: what may be launched, most important first. It holds until the next call. Live sources in it
    /// are passed over. A clip in it that starts elsewhere than on its first frame is ready only once that place is.
    void keepAtHand(std::span<const ClipAtHand> clips);
    /// Once a frame, after the show has made its requests. A picture that is not in memory is left out of its mix, so
    /// any plan can be drawn, whichever show or loader it was made with. Shaders will run at about the canvas's size.
    TexturedPlan prepare(const FramePlan& plan, Size canvas);

    /// After `prepare`, for one more plan. Its clips stand on their first frames.
    TexturedPlan prepareStill(const FramePlan& plan);

    ShaderCache& shaders() { return shaders_.cache; }
    const ShaderCache& shaders() const { return shaders_.cache; }
    const LiveInputs& liveInputs() const { return liveInputs_; }
    const ClipStarts& atHand() const { return atHand_; }
    void setClipBudget(const ClipBudget& budget) { clipBudget_ = budget; }
    /// Whether a graphics card may decode clips. Without this call none does, as a render needs it.
    void allowHardware(bool isAllowed) {
        clipBudget_.hardwareDecoders = isAllowed ? ClipBudget::kUsualHardwareDecoders : 0;
    }
    const ClipDecoding& clipDecoding() const { return clips_.decoding(); }

private:
    /// What a portal showed most of.
    struct Shown {
        std::string layer;
        SourceSpec source;
    };

    void requestAtHand();
    const PictureTexture* lastPictureOf(const SourceSpec& source) const;
    void coverLateClips(TexturedPlan& textured, std::size_t& portalIndex);
    TexturedPlan find(const FramePlan& plan, std::vector<ClipPlayers::Use>& uses);
    void findPictures(const Portal& portal, PortalTextures& textures, std::vector<ClipPlayers::Use>& uses) const;
    void findInputImages(TexturedPlan& textured, std::vector<ClipPlayers::Use>& uses) const;

    PictureCache& cache_;
    ShaderHost shaders_;
    LiveInputs liveInputs_;
    double frameStart_ = steadySeconds();  ///< All requests of one frame count as made at this moment.
    ClipBudget clipBudget_ = ClipBudget::ofThisMachine();
    ClipStarts atHand_;
    ClipPlayers clips_;
    std::vector<Shown> shown_;  ///< By each portal of the last frame, those of its parts and its cue included.
    FaultGuard clipsGuard_;
};

}  // namespace pvj
