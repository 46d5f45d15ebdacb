#include "audio/music_listener.hpp"

namespace pvj {

MusicListener::MusicListener(double sampleRate) : sampleRate_(sampleRate), meter_(sampleRate) {}

void MusicListener::feed(std::span<const float> mono, const std::function<void(const Step&)>& afterStep) {
    for (const float sample : mono) {
        ++samplesSinceStep_;
        if (!meter_.add(sample)) continue;
        samplesSinceStep_ = 0;
        const Step last = step();
        if (afterStep) afterStep(last);
    }
}

MusicListener::Step MusicListener::step() {
    constexpr HeardBeat kBeatUntilFound{.bpm = 120};
    const Chances chances = network_.step(meter_.features());
    tracker_.step(chances, heard_.music.isFull);
    if (passages_.step(chances, meter_.loudness(), tracker_.beat().value_or(kBeatUntilFound).bpm)) tracker_.markDrop();
    heard_.beat = tracker_.beat();
    tracker_.describe(heard_.music);
    passages_.describe(heard_.music);
    return {.heard = heard_,
            .support = static_cast<float>(tracker_.support()),
            .agreement = static_cast<float>(tracker_.agreement()),
            .calm = chances.calm,
            .drop = chances.drop};
}

Heard MusicListener::heard() const {
    return heard_.after(static_cast<double>(samplesSinceStep_) / sampleRate_);
}

}  // namespace pvj
