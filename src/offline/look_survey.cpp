#include "offline/look_survey.hpp"

namespace pvj {
namespace {

constexpr double kSurveyStepSeconds = 1.0 / 8;

/// Moves on in short steps, so that pictures change and fade as they would in a show.
void passUnseen(OfflineRenderer& renderer, double seconds) {
    const auto steps = static_cast<int>(std::ceil(seconds / kSurveyStepSeconds));
    for (int step = 0; step < steps; ++step) renderer.advanceUnseen({.seconds = seconds / steps});
}

// Before each timed frame, one that stands still is drawn. That loads the pictures, as a live show's workers would.
std::vector<double> timeFrames(OfflineRenderer& renderer, int frames, double seconds) {
    constexpr double kFrameSeconds = 1.0 / 60;
    std::vector<double> milliseconds;
    for (int frame = 0; frame < frames; ++frame) {
        passUnseen(renderer, std::max(seconds / frames - kFrameSeconds, 0.0));
        renderer.loadAhead(1, kFrameSeconds);
        renderer.draw(0);
        // The first frames of a look also make its textures.
        if (frame == 0) renderer.draw(0);
        glFinish();
        const double start = steadySeconds();
        renderer.draw(kFrameSeconds);
        glFinish();
        milliseconds.push_back((steadySeconds() - start) * 1000);
    }
    return milliseconds;
}

}  // namespace

void startInVariation(Show& show, const std::string& look, int variation) {
    const auto send = [&show](GlobalKey key, const Value& value) {
        show.apply({.target = {key.index}, .value = value});
    };
    send("/autopilot/on", 0.0);
    send("/master/look", look);
    send("/master/variation", static_cast<double>(variation));
    // Each variation gets other pictures.
    for (const Layer& layer : show.deck().look().parts().layers()) {
        for (int step = 0; step < variation; ++step) show.apply({.target = {layer.id("next")}});
    }
}

void surveyVariations(OfflineRenderer& renderer, int variations, int frames, double seconds,
                      const SurveyListener& listener) {
    const Show start = renderer.show();
    // An untimed round lets the driver compile its shaders and raise its clock.
    timeFrames(renderer, frames, seconds);
    for (const Look& look : start.set()->looks) {
        for (int variation = 0; variation < variations; ++variation) {
            startInVariation(renderer.show() = start, look.name, variation);
            listener(
                {.look = look.name, .variation = variation, .milliseconds = timeFrames(renderer, frames, seconds)});
        }
    }
}

void surveyScenes(OfflineRenderer& renderer, double seconds, const SurveyListener& listener) {
    // The longest of the autopilot's transitions has ended by then.
    constexpr double kBeatsIntoScene = 14;
    const Show& show = renderer.show();
    std::optional<double> sceneStart = 0;
    for (long step = 0; step < std::lround(seconds / kSurveyStepSeconds); ++step) {
        renderer.advanceUnseen({.seconds = kSurveyStepSeconds});
        if (show.lastDecision().scene) sceneStart = show.clock().music().beat;
        if (!sceneStart || show.clock().music().beat - *sceneStart < kBeatsIntoScene) continue;
        sceneStart.reset();
        renderer.draw(0);
        listener({.look = show.deck().look().name(), .variation = std::llround(show.number("/master/variation"))});
    }
}

}  // namespace pvj
