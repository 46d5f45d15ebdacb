#include <cstdio>
#include <iostream>

#include "base/text.hpp"
#include "cli/commands.hpp"
#include "media/source_registry.hpp"
#include "offline/timeline.hpp"

namespace pvj {

// A moment a little after the last one is reached by playing on. For any other the take is entered anew. The renderer
// stays, with its pictures and shaders.
int scrub(const Path& take, Size size, Log& log) {
    constexpr double kLongestPlayOn = 10, kFramesASecond = 30, kEndSlack = 0.1;
    const SourceRegistry sources;
    OfflineRenderer renderer({}, size, sources, log);
    renderer.keepsAlpha = false;
    const TakeIndex index = TakeIndex::of(take);

    std::optional<Timeline> timeline;
    for (std::string line; std::getline(std::cin, line);) {
        const double seconds = Range{0, std::max(index.seconds - kEndSlack, 0.0)}.clamp(parseNumber(line).value_or(0));
        const bool playsOn = timeline && seconds >= timeline->time() &&
                             (seconds < timeline->time() + kLongestPlayOn || index.starts.size() < 2);
        if (!playsOn)
            timeline.emplace(Timeline::Sources{.take = take, .firstSeconds = seconds, .index = &index}, renderer, log);
        timeline->skipTo(seconds, kFramesASecond);
        timeline->drawAt(seconds);
        const Image frame = renderer.pixels();
        std::fwrite(frame.pixels.data(), 1, frame.pixels.size(), stdout);
        std::fflush(stdout);
    }
    return 0;
}

}  // namespace pvj
