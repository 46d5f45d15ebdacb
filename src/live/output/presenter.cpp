#include "live/output/presenter.hpp"

namespace pvj {

Presenter::Presenter(GlWindow& window, const SourceProvider& provider, Disk& disk)
    : window_(window),
      programs_(disk.log, makeSharedContext),
      shaders_(disk),
      pictures_(provider, PictureBudget::live({}), disk.log, &disk.watcher),
      textures_(pictures_, provider, programs_, disk.log),
      renderer_(programs_, disk.log),
      screenshots_(disk),
      previewGuard_("the panel's preview", disk.log),
      screenshotsGuard_("screenshots", disk.log) {}

void Presenter::chooseRenderScale(const Venue& venue, const OutputState& window, double seconds) {
    const std::optional<double> gpuSeconds = stopwatch_.takeSeconds();
    if (!venue.adaptiveResolution) {
        governor_ = {};
    } else if (gpuSeconds) {
        governor_.observe(*gpuSeconds * window.refreshRate, timedScale_, seconds);
    }
}

void Presenter::present(const FramePlan& plan, const Venue& venue, const OutputState& window, double seconds) {
    // If the last frame failed half way, it may have left these on.
    glDisable(GL_BLEND);
    stopwatch_.stop();

    shaders_.update(programs_);
    pictures_.setBudget(PictureBudget::live(venue.projection.canvasSize(window.size)));
    const TexturedPlan frame = textures_.prepare(plan);
    chooseRenderScale(venue, window, seconds);
    Output output{.size = window.size,
                  .projection = venue.projection,
                  .testCard = testCard_,
                  .limitsFlashes = venue.flashLimiter,
                  .seconds = seconds};
    if (!window.isVisible) {
        // With the projector unplugged, the panel still shows what it would.
        if (!preview_.isWanted()) return;
        output.size = Preview::sizeFor(window.size);
        output.framebuffer = gl::resized(hiddenOutput_, output.size, GL_RGBA8).framebuffer();
    }
    renderer_.workAhead();
    if (stopwatch_.start()) timedScale_ = governor_.scale();
    renderer_.draw(frame, output, governor_.scale());
    stopwatch_.stop();
    screenshotsGuard_.run([&] { screenshots_.take(output.framebuffer, output.size); });
    previewGuard_.run([&] { preview_.take(output.framebuffer, output.size); });
    if (window.isVisible) window_.present();
}

}  // namespace pvj
