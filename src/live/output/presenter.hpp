#pragma once

#include "display/gl_window.hpp"
#include "gl/stopwatch.hpp"
#include "live/output/cue_preview.hpp"
#include "live/output/scale_governor.hpp"
#include "live/output/scene_thumbnails.hpp"
#include "live/output/screenshots.hpp"
#include "live/output/shader_folder.hpp"
#include "live/output/swap_chain.hpp"
#include "render/frame_renderer.hpp"
#include "render/textures/plan_textures.hpp"
#include "venue/venue.hpp"

namespace pvj {

/// The output window as the main thread last saw it.
struct OutputState {
    Size size{1, 1};
    bool isVisible = false;
    double refreshRate = 60;
    double pixelDensity = 1;  ///< The monitor's real pixels for each of the window's.
};

struct FrameTiming {
    Cadence cadence;
    double seconds = 0;  ///< Since the last frame.
    bool isLate = false;
};

/// The pixels of `play`: it draws each plan into the output window, and passes the frame on to the sinks. It lives on
/// the engine's thread, where the window's GL context is current.
class Presenter {
public:
    Presenter(GlWindow& window, const SourceProvider& provider, Disk& disk);

    PictureLoader& pictures() { return textures_; }
    std::map<std::string, std::string> shaderProblems() const { return textures_.shaders().problems(); }
    /// Draws and presents.
    void present(const FramePlan& plan, const Venue& venue, const OutputState& window, const FrameTiming& timing);

    double renderScale() const { return governor_.scale(); }
    double finishes() const { return governor_.finishes(); }
    Preview& preview() { return preview_; }
    const CuePreview& cuePreview() const { return cuePreview_; }
    SceneThumbnails& sceneThumbnails() { return sceneThumbnails_; }
    Screenshots& screenshots() { return screenshots_; }
    bool showsTestCard() const { return testCard_; }
    void toggleTestCard() { testCard_ = !testCard_; }

private:
    void chooseRenderScale(const Venue& venue, const FrameTiming& timing);

    SwapChain swapChain_;
    ProgramCache programs_;
    ShaderFolder shaders_;
    PictureCache pictures_;
    PlanTextures textures_;
    FrameRenderer renderer_;
    gl::Stopwatch stopwatch_;
    ScaleGovernor governor_;
    double timedScale_ = 1;  ///< That of the frame that the stopwatch is timing.
    bool testCard_ = false;
    std::unique_ptr<gl::RenderTarget> hiddenOutput_;
    Preview preview_;
    CuePreview cuePreview_;
    SceneThumbnails sceneThumbnails_;
    Screenshots screenshots_;
    FaultGuard previewGuard_, cueGuard_, thumbnailsGuard_, screenshotsGuard_;
};

}  // namespace pvj
