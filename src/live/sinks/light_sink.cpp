#include "live/sinks/light_sink.hpp"

namespace pvj {

void LightSink::follow(const SinkInput& input) {
    if (venue_.lights != input.venue.lights) venue_.lights = input.venue.lights;
    venue_.flashLimiter = input.venue.flashLimiter;
    level_ = input.lightLevel;
    nodes_ = input.artNetNodes;
    const bool hasLights = !venue_.lights.empty();
    if (hasLights == sender_.isWanted()) return;
    if (!hasLights) {
        // A frame that is still under way has the lights of now, and must not be sent once there are others.
        sampler_.forget();
        return sender_.close();
    }
    sender_.open([&log = log_] { return std::make_shared<LightSender>(log); });
}

void LightSink::take(const FinishedFrame& frame) {
    // Twice a second is slower than any flash that does harm.
    constexpr double kFlashSeconds = 3, kBlinkSeconds = 0.5;
    constexpr double kMostFramesASecond = 61;
    std::optional<LightSampler::Sampled> sampled = sampler_.collect();
    if (pace_.isDue(frame.time, kMostFramesASecond))
        sampler_.start({.framebuffer = frame.framebuffer,
                        .size = frame.size,
                        .masterLevel = frame.masterLevel,
                        .time = frame.time},
                       venue_);
    LightSender* sender = sender_.get();
    if (sender == nullptr || !sampled) return;
    const double flashAge = frame.time - flashedAt_;
    sender->show({.lights = sampled->lights,
                  .spots = std::move(sampled->spots),
                  .level = level_,
                  .flashed = flashAge < kFlashSeconds ? flashed_ : "",
                  .isFlashOn = wrap(flashAge, kBlinkSeconds) < kBlinkSeconds / 2,
                  .nodes = nodes_});
}

void LightSink::report(ShowView& view) {
    if (const LightSender* sender = sender_.get()) view.lights = sender->states();
}

}  // namespace pvj
