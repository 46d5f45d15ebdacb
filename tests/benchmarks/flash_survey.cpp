// Draws a show with and without the flash limiter, and counts the frames that differ, by the look that is on.
//   portalvj-flash-survey SET SECONDS [ADDRESS=VALUE ...]
#include <fmt/core.h>

#include <numeric>

#include "formats/loading.hpp"
#include "media/source_registry.hpp"
#include "offline/timeline.hpp"
#include "show/named_looks.hpp"

namespace pvj {
namespace {

constexpr Size kSize{192, 108};
constexpr double kFramesPerSecond = 30;

struct Tally {
    int frames = 0;
    int dimmed = 0;
    double lowestShare = 1;  ///< Of the sum of a frame's levels, what the limiter left.
};

double sumOfLevels(const Image& image) {
    const double alpha = 255.0 * static_cast<double>(image.size.area());
    return std::accumulate(image.pixels.begin(), image.pixels.end(), -alpha);
}

void survey(const std::string& set, double seconds, const std::vector<std::string>& overrides) {
    Log log;
    const SourceRegistry sources;
    const ShowDescription description = loadSetOrFail(findSet(set), log).show;
    OfflineRenderer plain(description, kSize, sources, log);
    OfflineRenderer limited(description, kSize, sources, log);
    limited.limitsFlashes = true;
    Timeline plainTimeline({.overrides = overrides}, plain, log);
    Timeline limitedTimeline({.overrides = overrides}, limited, log);

    std::map<std::string, Tally> tallies;
    for (int frame = 0; frame < seconds * kFramesPerSecond; ++frame) {
        plainTimeline.drawAt(frame / kFramesPerSecond);
        const Image expected = plain.pixels();
        limitedTimeline.drawAt(frame / kFramesPerSecond);
        const Image shown = limited.pixels();

        const ParameterStore& store = plain.show().store();
        const double progress = store.number("/scene/progress");
        Tally& tally = tallies[store.text(kLookName) + (progress > 0 && progress < 1 ? ", coming in" : "")];
        ++tally.frames;
        if (shown.pixels == expected.pixels) continue;
        ++tally.dimmed;
        tally.lowestShare = std::min(tally.lowestShare, sumOfLevels(shown) / sumOfLevels(expected));
    }
    for (const auto& [look, tally] : tallies)
        fmt::print("{:<26} {:>5} of {:>5} frames dimmed, to {:.2f}\n", look, tally.dimmed, tally.frames, tally.lowestShare);
}

}  // namespace
}  // namespace pvj

int main(int count, char** arguments) try {
    if (count < 3) throw std::invalid_argument("usage: portalvj-flash-survey SET SECONDS [ADDRESS=VALUE ...]");
    pvj::survey(arguments[1], std::stod(arguments[2]), {arguments + 3, arguments + count});
    return 0;
} catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
}
