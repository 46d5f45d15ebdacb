#include "live/output/presenter.hpp"

#include "show/finishes.hpp"

namespace pvj {

Presenter::Presenter(GlWindow& window, const SourceProvider& provider, Disk& disk)
    : swapChain_(window),
      programs_(disk.log, makeSharedContext),
      shaders_(disk),
      pictures_(provider, PictureBudget::live({}), disk.log, &disk.watcher),
      textures_(pictures_, provider, programs_, disk.log,
                ShaderCache::Live{.makeContext = makeSharedContext, .watcher = disk.watcher}),
      renderer_(programs_, disk.log),
      cuePreview_(programs_, renderer_, disk.log),
      sceneThumbnails_(programs_, renderer_, disk.log),
      screenshots_(disk),
      previewGuard_("the panel's preview", disk.log),
      cueGuard_("the preview of the cue", disk.log),
      thumbnailsGuard_("the thumbnails of scenes", disk.log),
      screenshotsGuard_("screenshots", disk.log) {}

void Presenter::chooseRenderScale(const Venue& venue, const FrameTiming& timing) {
    if (const std::optional<double> gpuSeconds = stopwatch_.takeSeconds())
        governor_.measure(*gpuSeconds / timing.cadence.frameSeconds(), timedScale_);
    governor_.advance(timing.seconds, timing.isLate);
    if (!venue.adaptiveResolution) governor_ = {};
}

void Presenter::present(const FramePlan& plan, const Venue& venue, const OutputState& window,
                        const FrameTiming& timing) {
    // If the last frame failed half way, it may have left these on.
    glDisable(GL_BLEND);
    stopwatch_.stop();

    shaders_.update(programs_);
    const Size canvas = venue.projection.canvasSize(window.size);
    pictures_.setBudget(PictureBudget::live(canvas));
    chooseRenderScale(venue, timing);
    std::optional<FramePlan> cheaper;
    if (governor_.finishes() < 1) weakenFinishes(cheaper.emplace(plan), governor_.finishes());
    TexturedPlan frame = textures_.prepare(cheaper ? *cheaper : plan, canvas);
    Output output{.size = window.size,
                  .projection = venue.projection,
                  .testCard = testCard_,
                  .limitsFlashes = venue.flashLimiter,
                  .seconds = timing.seconds};
    if (!window.isVisible) {
        // With the projector unplugged, the panel still shows what it would.
        if (!preview_.isWanted()) return;
        output.size = Preview::sizeFor(window.size);
        output.framebuffer = gl::resized(hiddenOutput_, output.size, GL_RGBA8).framebuffer();
    }
    renderer_.workAhead();
    // These come first, so that the window is what is bound when it is presented.
    if (preview_.isWanted() && !frame.cue.empty())
        cueGuard_.run([&] { cuePreview_.draw(std::move(frame.cue.front()), canvas); });
    thumbnailsGuard_.run([&] { sceneThumbnails_.draw(textures_, canvas); });
    if (stopwatch_.start()) timedScale_ = governor_.scale();
    // A desktop may make the window larger than the monitor. Pixels that it would throw away are not shaded.
    const double usefulScale = venue.projection.canvas ? 1 : std::min(window.pixelDensity, 1.0);
    renderer_.draw(std::move(frame), output, governor_.scale() * usefulScale);
    stopwatch_.stop();
    screenshotsGuard_.run([&] { screenshots_.take(output.framebuffer, output.size); });
    previewGuard_.run([&] { preview_.take(output.framebuffer, output.size); });
    if (window.isVisible) swapChain_.present(timing.cadence);
}

}  // namespace pvj
