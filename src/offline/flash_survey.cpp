#include "offline/flash_survey.hpp"

#include <numeric>

namespace pvj {
namespace {

double sumOfLevels(const Image& image) {
    const double alpha = 255.0 * static_cast<double>(image.size.area());
    return std::accumulate(image.pixels.begin(), image.pixels.end(), -alpha);
}

}  // namespace

std::map<std::string, FlashTally> surveyFlashes(OfflineRenderer& plain, OfflineRenderer& limited, double seconds) {
    constexpr double kFrameSeconds = 1.0 / 30;
    limited.limitsFlashes = true;
    std::map<std::string, FlashTally> tallies;
    for (long frame = 0; frame < std::lround(seconds / kFrameSeconds); ++frame) {
        plain.draw(kFrameSeconds);
        const Image expected = plain.pixels();
        limited.draw(kFrameSeconds);
        const Image shown = limited.pixels();

        const ParameterStore& store = plain.show().deck().store();
        const double progress = store.number("/scene/progress");
        const auto variation = std::llround(store.number("/master/variation"));
        FlashTally& tally = tallies[store.text(kLookName) + (variation > 0 ? " " + std::to_string(variation) : "") +
                                    (progress > 0 && progress < 1 ? ", coming in" : "")];
        ++tally.frames;
        if (shown.pixels == expected.pixels) continue;
        ++tally.dimmed;
        tally.lowestShare = std::min(tally.lowestShare, sumOfLevels(shown) / sumOfLevels(expected));
    }
    return tallies;
}

}  // namespace pvj
