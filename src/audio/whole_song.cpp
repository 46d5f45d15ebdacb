#include "audio/whole_song.hpp"

#include "audio/hindsight.hpp"
#include "base/math.hpp"

namespace pvj {

WholeSong::WholeSong(std::vector<MusicListener::Step> steps) : steps_(std::move(steps)) {
    mendBeats(steps_);
    mendPassages(steps_);
}

Heard WholeSong::at(double seconds) const {
    if (steps_.empty()) return {.music = {.passage = MusicPassage::Silence}};
    // The first step ends a step after the start.
    const std::int64_t nearest = std::llround(seconds / kStepSeconds) - 1;
    const std::int64_t index = std::clamp<std::int64_t>(nearest, 0, std::ssize(steps_) - 1);
    Heard heard =
        steps_[static_cast<std::size_t>(index)].heard.after(seconds - static_cast<double>(index + 1) * kStepSeconds);
    if (seconds < 0 || nearest > index) {
        heard.music.passage = MusicPassage::Silence;
        heard.music.tension = 0;
    }
    return heard;
}

}  // namespace pvj
