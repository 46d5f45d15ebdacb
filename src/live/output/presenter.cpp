#include "live/output/presenter.hpp"

#include "base/named.hpp"
#include "display/worker_contexts.hpp"
#include "live/sinks/share_sink.hpp"
#include "live/sinks/stream_sink.hpp"
#include "show/plan/finishes.hpp"
#include "venue/outputs.hpp"

namespace pvj {

Presenter::Presenter(GlWindow& window, const SourceProvider& provider, Disk& disk)
    : screens_(window),
      workerContexts_(lenderOfWorkerContexts()),
      programs_(disk.log, workerContexts_),
      shaders_(disk),
      pictures_(provider, PictureBudget::live({}), disk.log, &disk.watcher),
      textures_(pictures_, provider, programs_, disk.log,
                ShaderCache::Live{.makeContext = lenderOfWorkerContexts(), .watcher = disk.watcher}),
      renderer_(programs_, disk.log),
      projectors_(programs_),
      cuePreview_(programs_, renderer_, disk.log),
      behindBlack_(programs_, renderer_, disk.log),
      thumbnailRenderer_(programs_, renderer_, disk.log),
      sceneThumbnails_(thumbnailRenderer_, provider, textures_),
      titleThumbnails_(thumbnailRenderer_, textures_),
      sinks_(disk.log),
      screenshots_(sinks_.add("screenshots", std::make_unique<Screenshots>(disk))),
      preview_(sinks_.add("the panel's preview", std::make_unique<Preview>())),
      lights_(sinks_.add("the lights", std::make_unique<LightSink>(programs_, disk.log))),
      outputFlashesGuard_("the flash limiter of each output", disk.log),
      outputPreviewGuard_("the preview of an output", disk.log),
      cueGuard_("the preview of the cue", disk.log),
      behindBlackGuard_("the preview in a blackout", disk.log),
      thumbnailsGuard_("the thumbnails of scenes and titles", disk.log) {
    sinks_.add("sharing", std::make_unique<ShareSink>(disk.log));
    sinks_.add("streaming", std::make_unique<StreamSink>(disk.log));
}

void Presenter::chooseRenderScale(const Venue& venue, const FrameTiming& timing) {
    if (const std::optional<double> gpuSeconds = stopwatch_.takeSeconds())
        governor_.measure(*gpuSeconds / timing.cadence.frameSeconds(), timedScale_);
    governor_.advance(timing.seconds, timing.isLate);
    if (!venue.adaptiveResolution) governor_ = {};
}

void Presenter::present(const FramePlan& plan, const Venue& venue, const OutputStates& windows, Size canvas,
                        const FrameTiming& timing) {
    // A frame that failed half way may have left another context current, blending on, or the stopwatch running.
    screens_.returnHome();
    glDisable(GL_BLEND);
    stopwatch_.stop();

    shaders_.update(programs_);
    pictures_.setBudget(PictureBudget::live(canvas));
    chooseRenderScale(venue, timing);
    std::optional<FramePlan> cheaper;
    if (governor_.finishes() < 1) weakenFinishes(cheaper.emplace(plan), governor_.finishes());
    if (testCard_) ProjectorPass::requestNames(venue, textures_);
    TexturedPlan frame = textures_.prepare(cheaper ? *cheaper : plan, canvas);

    const FrameSink::Need need = sinks_.need();
    // With every projector unplugged, the panel still shows the picture, and a stream goes on.
    const OutputState& window = pacingOutput(windows);
    if (!window.isVisible && need < FrameSink::Need::EveryFrame) return;
    startDrawing(frame, canvas);
    const std::optional<Projection> projection = wholeCanvasProjection(venue);
    const Output output{.size = window.size,
                        .projection = projection.value_or(Projection{}),
                        .testCard = testCard_,
                        .limitsFlashes = venue.flashLimiter,
                        .seconds = timing.seconds};
    const bool suitsSinks =
        need < FrameSink::Need::CanvasPicture || (need == FrameSink::Need::CanvasPicture && output.isPlain());
    usesCanvas_ = !projection || !screens_.isHome(window) || !suitsSinks;
    masterLevel_ = plan.level;
    if (usesCanvas_) return presentFromCanvas(std::move(frame), venue, windows, canvas, timing);
    presentDirectly(std::move(frame), output, window, timing);
}

/// The panel's small pictures come first, so that they are not timed and the window is bound last.
void Presenter::startDrawing(TexturedPlan& frame, Size canvas) {
    renderer_.workAhead();
    if (preview_.isWanted() && !frame.cue.empty())
        cueGuard_.run([&] { cuePreview_.draw(std::move(frame.cue.front()), canvas); });
    if (preview_.isWanted()) {
        hasPreviewBehindBlack_ =
            frame.plan.level <= 0 && behindBlackGuard_.run([&] { behindBlack_.drawAtFullLevel(frame, canvas); });
    }
    thumbnailsGuard_.run([&] {
        sceneThumbnails_.draw(canvas);
        titleThumbnails_.draw(canvas);
    });
    if (stopwatch_.start()) timedScale_ = governor_.scale();
}

void Presenter::feedSinks(GLuint framebuffer, Size size, const FrameTiming& timing) {
    stopwatch_.stop();
    const double framesASecond = 1 / timing.cadence.frameSeconds();
    sinks_.take({.framebuffer = framebuffer,
                 .size = size,
                 .time = timing.now,
                 .framesASecond = framesASecond,
                 .masterLevel = masterLevel_});
}

/// One output that shows the whole canvas is drawn straight into its window, which spares a pass over every pixel.
void Presenter::presentDirectly(TexturedPlan frame, Output output, const OutputState& window,
                                const FrameTiming& timing) {
    if (!window.isVisible) {
        output.size = Preview::sizeFor(window.size);
        output.framebuffer = gl::resized(hiddenOutput_, output.size, GL_RGBA8).framebuffer();
    }
    // A desktop may make the window larger than the monitor. Pixels that it would throw away are not shaded.
    const double usefulScale = output.projection.canvas ? 1 : std::min(window.pixelDensity, 1.0);
    renderer_.draw(std::move(frame), output, governor_.scale() * usefulScale);
    feedSinks(output.framebuffer, output.size, timing);
    if (window.isVisible) screens_.presentHome(window, timing.cadence);
}

void Presenter::presentFromCanvas(TexturedPlan frame, const Venue& venue, const OutputStates& windows, Size canvas,
                                  const FrameTiming& timing) {
    std::vector<Size> sizes;
    for (const VenueOutput& output : outputsOf(venue)) {
        // A new output has no window for a frame or two.
        const std::optional<std::size_t> window = indexNamed(windows, output.name);
        sizes.push_back(window ? windows[*window].size : canvas);
    }
    projectors_.useVenue(venue, sizes, canvas);
    if (testCard_) projectors_.takeNames(pictures_);
    const auto needsMipmaps = [&](const OutputState& window) {
        const std::optional<std::size_t> index = projectors_.outputNamed(window.name);
        return index && window.isVisible && projectors_.needsMipmaps(*index);
    };
    const FinishedCanvas::Format format{.size = canvas,
                                        .hasMipmaps = std::ranges::any_of(windows, needsMipmaps),
                                        .limitsFlashes = venue.flashLimiter,
                                        .seconds = timing.seconds,
                                        .renderScale = governor_.scale()};
    canvas_.draw(renderer_, std::move(frame), format);
    outputFlashesGuard_.run([&] { projectors_.measureFlashes(canvas_, format); });
    const gl::RenderTarget& finished = canvas_.target();
    feedSinks(finished.framebuffer(), finished.size(), timing);
    outputPreviewGuard_.run([&] { outputPreviews_.draw(canvas_, projectors_, windows, testCard_); });
    screens_.present(canvas_, projectors_, windows, timing.cadence, testCard_);
}

std::shared_ptr<const gl::FencedTexture> Presenter::newestBehindBlack() const {
    return hasPreviewBehindBlack_ ? behindBlack_.newest() : nullptr;
}

std::shared_ptr<const gl::FencedTexture> Presenter::newestOfOutput(const std::string& name) const {
    return usesCanvas_ ? outputPreviews_.newest(name) : preview_.newest();
}

}  // namespace pvj
