#include "offline/offline_renderer.hpp"

#include <fmt/core.h>

#include "show/seek.hpp"

namespace pvj {
namespace {

/// Knows each picture's aspect and duration, and whether it is broken, from its header.
class HeaderLoader : public PictureLoader {
public:
    HeaderLoader(const SourceProvider& provider, Log& log) : provider_(provider), log_(log) {}

    PictureStatus request(const SourceSpec& source, Need /*need*/) override {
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
    Log& log_;
    std::unordered_map<SourceSpec, PictureStatus, SourceHash> known_;
};

}  // namespace

OfflineRenderer::OfflineRenderer(const ShowDescription& description, Size size, const SourceProvider& provider,
                                 Log& log)
    : headers_(std::make_unique<HeaderLoader>(provider, log)),
      show_(description),
      programs_(log),
      pictures_(provider, PictureBudget::offline(size), log),
      textures_(pictures_, provider, programs_, log),
      renderer_(programs_, log),
      target_(size, GL_RGBA8) {}

void OfflineRenderer::skip(double seconds) {
    const std::vector<double> steps = stepsToReach(seconds);
    double trailSeconds = 0;
    for (std::size_t index = 0; index < steps.size(); ++index) {
        // Trails are made of the frames before, so the last of those have to be drawn.
        const double secondsLeft = static_cast<double>(steps.size() - index) * steps.back();
        if (trailSeconds > 0 && secondsLeft < 3 * trailSeconds) {
            draw(steps[index]);
        } else {
            trailSeconds = advanceUnseen({.seconds = steps[index]}).trailSeconds;
        }
    }
}

const FramePlan& OfflineRenderer::advance(FrameInput input, PictureLoader& loader) {
    input.outputAspect = projection.canvasSize(target_.size()).aspect();
    undrawnSeconds_ += std::abs(input.seconds);
    ReplayLoader replayed(loader, heldBack);
    return show_.advance(input, replayed);
}

const FramePlan& OfflineRenderer::advanceUnseen(FrameInput input) {
    return advance(input, *headers_);
}

void OfflineRenderer::loadAhead(int frames, double frameSeconds) {
    Show ahead = show_;
    const double aspect = projection.canvasSize(target_.size()).aspect();
    for (int frame = 0; frame < frames; ++frame) {
        ahead.advance({.seconds = frameSeconds, .outputAspect = aspect}, pictures_);
        pictures_.update();
    }
}

void OfflineRenderer::draw(FrameInput input, const ReferenceRenderer* reference) {
    const TexturedPlan frame = textures_.prepare(advance(input, pictures_));
    const double seconds = std::exchange(undrawnSeconds_, 0);
    if (reference != nullptr) return reference->draw(frame, target_);
    renderer_.draw(frame, {.framebuffer = target_.framebuffer(),
                           .size = target_.size(),
                           .projection = projection,
                           .keepsAlpha = keepsAlpha && frame.plan.background.a < 1,
                           .limitsFlashes = limitsFlashes,
                           .seconds = seconds});
}

Image OfflineRenderer::pixels() const {
    const Size size = target_.size();
    Image image{.size = size, .pixels = std::vector<std::uint8_t>(size.area() * 4)};
    target_.bind();
    glReadPixels(0, 0, size.width, size.height, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
    flipRows(image);
    unpremultiply(image);
    return image;
}

}  // namespace pvj
