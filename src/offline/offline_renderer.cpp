#include "offline/offline_renderer.hpp"

#include <fmt/core.h>

#include "show/seek.hpp"

namespace pvj {
namespace {

class HeaderShelf : public PictureLoader {
public:
    HeaderShelf(const PictureSource& source, Log& log) : source_(source), log_(log) {}

    PictureStatus request(const std::string& path, Need /*need*/) override {
        const auto [entry, isNew] = known_.try_emplace(path, PictureStatus{PictureStatus::State::Broken});
        try {
            if (isNew) entry->second = {PictureStatus::State::Ready, 0, source_.probe(path)};
        } catch (const Failure& failure) {
            log_.warnOnce(fmt::format("skipping {}: {}", path, failure.what()));
        }
        return entry->second;
    }

private:
    const PictureSource& source_;
    Log& log_;
    std::unordered_map<std::string, PictureStatus> known_;
};

}  // namespace

OfflineRenderer::OfflineRenderer(ShowDescription description, Size size, const PictureSource& source, Log& log)
    : headers_(std::make_unique<HeaderShelf>(source, log)),
      show_(std::move(description)),
      pictures_(source, PictureBudget::offline(size), log),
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
            trailSeconds = pass({steps[index]}).trailSeconds;
        }
    }
}

const FramePlan& OfflineRenderer::pass(FrameInput input) {
    input.outputAspect = projection.canvasSize(target_.size()).aspect();
    undrawnSeconds_ += std::abs(input.seconds);
    return show_.advance(input, *headers_);
}

void OfflineRenderer::draw(FrameInput input, const ReferenceRenderer* reference) {
    input.outputAspect = projection.canvasSize(target_.size()).aspect();
    const FramePlan& planned = show_.advance(input, pictures_);
    pictures_.update();
    const FramePlan plan = pictures_.withClips(planned);
    const Surface surface{target_.framebuffer(),
                          target_.size(),
                          1,
                          keepsAlpha && plan.background.a < 1,
                          projection,
                          false,
                          limitsFlashes,
                          std::abs(input.seconds) + std::exchange(undrawnSeconds_, 0)};
    if (reference != nullptr) {
        reference->draw(plan, pictures_, surface);
    } else {
        renderer_.draw(plan, pictures_, surface);
    }
}

Image OfflineRenderer::pixels() const {
    target_.bind();
    Image image = readPixels(target_.size());
    unpremultiply(image);
    return image;
}

}  // namespace pvj
