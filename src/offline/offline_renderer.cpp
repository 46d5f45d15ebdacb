#include "offline/offline_renderer.hpp"

#include <fmt/core.h>

#include "show/seek.hpp"
#include "venue/outputs.hpp"

namespace pvj {
namespace {

/// Knows each picture's aspect and duration, and whether it is broken, from its header. Shaders it does load.
class HeaderLoader : public PictureLoader {
public:
    HeaderLoader(const SourceProvider& provider, PictureLoader& shaders, Log& log)
        : provider_(provider), shaders_(shaders), log_(log) {}

    PictureStatus request(const SourceSpec& source, Need need) override {
        if (source.isShader()) return shaders_.request(source, need);
        if (source.isLive() && need != Need::Now) return {.state = PictureStatus::State::Closed};
        const auto [entry, isNew] = known_.try_emplace(source, PictureStatus{.state = PictureStatus::State::Broken});
        if (!isNew) return entry->second;
        try {
            const SourceFacts facts = provider_.probe(source);
            entry->second = {.state = PictureStatus::State::Ready, .aspect = facts.aspect, .duration = facts.duration};
        } catch (const Failure& failure) {
            log_.warnOnce(fmt::format("skipping {}: {}", source.name, failure.what()));
        }
        return entry->second;
    }

private:
    const SourceProvider& provider_;
    PictureLoader& shaders_;
    Log& log_;
    std::unordered_map<SourceSpec, PictureStatus, SourceHash> known_;
};

double longestTrail(const FramePlan& plan) {
    double seconds = plan.trailSeconds;
    for (const FramePlan& part : plan.parts) seconds = std::max(seconds, longestTrail(part));
    return seconds;
}

/// Answers for a picture's colours from a small copy. So they are the same whether or not the frames are drawn.
class ColorLoader : public PictureLoader {
public:
    ColorLoader(const SourceProvider& provider, PictureLoader& inner) : provider_(provider), inner_(inner) {}

    PictureStatus request(const SourceSpec& source, Need need) override {
        constexpr std::size_t kPixels = 20'000;
        if (need != Need::Colors) return inner_.request(source, need);
        try {
            return {.state = PictureStatus::State::Ready, .colors = colorsOf(provider_.decode(source, kPixels))};
        } catch (const Failure&) {
            return {.state = PictureStatus::State::Broken};
        }
    }

private:
    const SourceProvider& provider_;
    PictureLoader& inner_;
};

}  // namespace

OfflineRenderer::OfflineRenderer(const SetWithValues& description, Size size, const SourceProvider& provider, Log& log)
    : provider_(provider),
      show_(description),
      programs_(log),
      pictures_(provider, PictureBudget::offline(size), log),
      textures_(pictures_, provider, programs_, log),
      headers_(std::make_unique<HeaderLoader>(provider, textures_, log)),
      renderer_(programs_, log),
      target_(size, GL_RGBA8) {}

void OfflineRenderer::useVenue(const Venue& venue, std::vector<std::size_t> outputs) {
    limitsFlashes = venue.flashLimiter;
    outputs_.reset();
    lights_.reset();
    if (feedsLights && !venue.lights.empty()) lights_.emplace(programs_, venue);
    const std::optional<Projection> whole = wholeCanvasProjection(venue);
    if (whole && (!lights_ || Output{.size = target_.size(), .projection = *whole}.isPlain())) {
        projection = *whole;
        return;
    }
    const std::vector<VenueOutput> all = outputsOf(venue);
    if (all.size() == 1) outputs = {0};
    if (outputs.empty()) {
        projection = {.canvas = venue.projection.canvas};
        return;
    }
    projection = {.canvas = canvasSizeOf(venue, all.front(), target_.size())};
    outputs_.emplace(programs_).venue = venue;
    for (std::size_t count = 1; count < outputs.size(); ++count)
        outputs_->furtherTargets.emplace_back(target_.size(), GL_RGBA8);
    outputs_->drawn = std::move(outputs);
}

void OfflineRenderer::drawOutputs(TexturedPlan frame, double seconds) {
    auto& [venue, pass, canvas, drawn, furtherTargets, noAttributes] = *outputs_;
    FinishedCanvas::Format format{
        .size = projection.canvasSize(target_.size()), .limitsFlashes = limitsFlashes, .seconds = seconds};
    pass.useVenue(venue, std::vector(outputsOf(venue).size(), target_.size()), format.size);
    if (showsTestCard) pass.takeNames(pictures_);
    for (const std::size_t output : drawn) format.hasMipmaps = format.hasMipmaps || pass.needsMipmaps(output);
    canvas.draw(renderer_, std::move(frame), format);
    pass.measureFlashes(canvas, format);
    feedLights(canvas.target(), canvas.level());
    glBindVertexArray(noAttributes.name());
    for (std::size_t place = 0; place < drawn.size(); ++place) {
        (place == 0 ? target_ : furtherTargets[place - 1]).bind();
        pass.draw(canvas, drawn[place], target_.size(), showsTestCard);
    }
}

void OfflineRenderer::feedLights(const gl::RenderTarget& canvas, double masterLevel) {
    if (!lights_) return;
    if (std::optional<LightSampler::Sampled> arrived = lights_->sampler.collect()) lights_->newest = std::move(arrived);
    lights_->sampler.start({.framebuffer = canvas.framebuffer(),
                            .size = canvas.size(),
                            .masterLevel = masterLevel,
                            .time = ++lights_->frames / 60},
                           lights_->venue);
}

void OfflineRenderer::skip(double seconds, double framesASecond, const std::function<bool()>& isCancelled) {
    const std::vector<double> steps = stepsToReach(seconds, show_, framesASecond);
    constexpr double kShaderMemorySeconds = 2;
    double memorySeconds = 0;
    double secondsLeft = seconds;
    for (const double step : steps) {
        if (isCancelled && isCancelled()) return;
        // Trails and shaders with persistent buffers are made of the frames before, so the last of those are drawn.
        if (memorySeconds > 0 && secondsLeft < memorySeconds) {
            draw(step);
        } else {
            memorySeconds = 3 * longestTrail(advanceUnseen({.seconds = step}));
            if (textures_.shaders().needsEarlierFrames()) memorySeconds = std::max(memorySeconds, kShaderMemorySeconds);
        }
        secondsLeft -= step;
    }
}

const FramePlan& OfflineRenderer::advance(FrameInput input, PictureLoader& loader) {
    input.outputAspect = canvasAspect();
    undrawnSeconds_ += std::abs(input.seconds);
    ColorLoader withColors(provider_, loader);
    ReplayLoader replayed(withColors, heldBack);
    return show_.advance(input, replayed);
}

const FramePlan& OfflineRenderer::advanceUnseen(FrameInput input) {
    input.isDrawn = false;
    return advance(input, *headers_);
}

void OfflineRenderer::loadAhead(int frames, double frameSeconds) {
    Show ahead = show_;
    const double aspect = canvasAspect();
    for (int frame = 0; frame < frames; ++frame) {
        ahead.advance({.seconds = frameSeconds, .outputAspect = aspect}, textures_);
        pictures_.update();
    }
}

void OfflineRenderer::draw(FrameInput input, const ReferenceRenderer* reference) {
    if (outputs_ && showsTestCard) ProjectorPass::requestNames(outputs_->venue, textures_);
    TexturedPlan frame = textures_.prepare(advance(input, textures_), projection.canvasSize(target_.size()));
    if (outputs_ && reference == nullptr) return drawOutputs(std::move(frame), std::exchange(undrawnSeconds_, 0));
    const Output output{.framebuffer = target_.framebuffer(),
                        .size = target_.size(),
                        .projection = projection,
                        .keepsAlpha = keepsAlpha && frame.plan.background.a < 1,
                        .testCard = showsTestCard,
                        .limitsFlashes = limitsFlashes,
                        .seconds = std::exchange(undrawnSeconds_, 0)};
    if (reference == nullptr) {
        const double level = frame.plan.level;
        renderer_.draw(std::move(frame), output);
        return feedLights(target_, level);
    }
    renderer_.runPictureShaders(frame, output);
    reference->draw(frame, target_);
}

Image OfflineRenderer::pixels() const {
    Image image = readPixels(target_);
    if (keepsAlpha) unpremultiply(image);
    return image;
}

}  // namespace pvj
