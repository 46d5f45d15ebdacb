#pragma once

#include "display/gl_window.hpp"
#include "gl/stopwatch.hpp"
#include "live/output/output_preview.hpp"
#include "live/output/scale_governor.hpp"
#include "live/output/scene_thumbnails.hpp"
#include "live/output/shader_folder.hpp"
#include "live/output/title_thumbnails.hpp"
#include "live/output/unseen_preview.hpp"
#include "live/sinks/light_sink.hpp"
#include "live/sinks/screenshots.hpp"
#include "live/sinks/sink_list.hpp"
#include "render/frame_renderer.hpp"
#include "render/textures/plan_textures.hpp"
#include "venue/venue.hpp"

namespace pvj {

struct FrameTiming {
    Cadence cadence;
    double now = 0;
    double seconds = 0;  ///< Since the last frame.
    bool isLate = false;
};

/// The pixels of `play`: it draws each plan for the outputs' windows, and passes the frame on to the sinks. It lives on
/// the engine's thread, where the first window's GL context is current.
class Presenter {
public:
    Presenter(GlWindow& window, const SourceProvider& provider, Disk& disk);

    PictureLoader& pictures() { return textures_; }
    /// What may be launched, most important first. Once a frame, before `present`.
    void keepAtHand(std::span<const ClipAtHand> clips) { textures_.keepAtHand(clips); }
    void allowHardware(bool isAllowed) { textures_.allowHardware(isAllowed); }
    const ClipDecoding& clipDecoding() const { return textures_.clipDecoding(); }
    const LiveInputs& liveInputs() const { return textures_.liveInputs(); }
    std::map<std::string, std::string> shaderProblems() const { return textures_.shaders().problems(); }
    void present(const FramePlan& plan, const Venue& venue, const OutputStates& windows, Size canvas,
                 const FrameTiming& timing);

    double renderScale() const { return governor_.scale(); }
    double finishes() const { return governor_.finishes(); }
    Preview& preview() { return preview_; }
    const UnseenPreview& cuePreview() const { return cuePreview_; }
    /// What the wall will show when its level comes back. Null unless the last preview was of a wall at level 0.
    std::shared_ptr<const gl::FencedTexture> newestBehindBlack() const;
    SceneThumbnails& sceneThumbnails() { return sceneThumbnails_; }
    TitleThumbnails& titleThumbnails() { return titleThumbnails_; }
    OutputPreviews& outputPreviews() { return outputPreviews_; }
    std::shared_ptr<const gl::FencedTexture> newestOfOutput(const std::string& name) const;
    /// Lends a worker a context that can read the previews and the thumbnails.
    const std::function<std::shared_ptr<void>()>& workerContexts() const { return workerContexts_; }
    SinkList& sinks() { return sinks_; }
    Screenshots& screenshots() { return screenshots_; }
    LightSink& lights() { return lights_; }
    bool showsTestCard() const { return testCard_; }
    void showTestCard(bool isOn) { testCard_ = isOn; }

private:
    void chooseRenderScale(const Venue& venue, const FrameTiming& timing);
    void startDrawing(TexturedPlan& frame, Size canvas);
    void feedSinks(GLuint framebuffer, Size size, const FrameTiming& timing);
    void presentDirectly(TexturedPlan frame, Output output, const OutputState& window, const FrameTiming& timing);
    void presentFromCanvas(TexturedPlan frame, const Venue& venue, const OutputStates& windows, Size canvas,
                           const FrameTiming& timing);

    Screens screens_;
    std::function<std::shared_ptr<void>()> workerContexts_;
    ProgramCache programs_;
    ShaderFolder shaders_;
    PictureCache pictures_;
    PlanTextures textures_;
    FrameRenderer renderer_;
    FinishedCanvas canvas_;
    ProjectorPass projectors_;
    bool usesCanvas_ = false;  ///< In the last frame.
    double masterLevel_ = 1;   ///< Of that frame.
    gl::Stopwatch stopwatch_;
    ScaleGovernor governor_;
    double timedScale_ = 1;  ///< The render scale of the frame that the stopwatch is timing.
    bool testCard_ = false;
    std::unique_ptr<gl::RenderTarget> hiddenOutput_;
    UnseenPreview cuePreview_, behindBlack_;
    bool hasPreviewBehindBlack_ = false;
    OutputPreviews outputPreviews_;
    ThumbnailRenderer thumbnailRenderer_;
    SceneThumbnails sceneThumbnails_;
    TitleThumbnails titleThumbnails_;
    SinkList sinks_;
    // The sinks that take requests.
    Screenshots& screenshots_;
    Preview& preview_;
    LightSink& lights_;
    FaultGuard outputFlashesGuard_, outputPreviewGuard_, cueGuard_, behindBlackGuard_, thumbnailsGuard_;
};

}  // namespace pvj
