#pragma once

#include <functional>

#include "offline/offline_renderer.hpp"

namespace pvj {

/// One look in one variation, as it was drawn.
struct SurveyedLook {
    std::string look;
    std::int64_t variation = 0;
    std::vector<double> milliseconds{};  ///< Of each frame that was timed.
};
/// It may read the renderer's pixels, which are those of the last frame.
using SurveyListener = std::function<void(const SurveyedLook&)>;

/// For a show that has not started: switches the autopilot off, and brings on that look in that variation.
void startInVariation(Show& show, const std::string& look, int variation);

/// Plays each ready-made look in its variations from 0, each from its start and with the autopilot off. The timed
/// frames are spread evenly over so many seconds.
void surveyVariations(OfflineRenderer& renderer, int variations, int frames, double seconds,
                      const SurveyListener& listener);

/// Lets the show play for so many seconds, and draws one frame of each scene, a while after it has come in.
void surveyScenes(OfflineRenderer& renderer, double seconds, const SurveyListener& listener);

}  // namespace pvj
