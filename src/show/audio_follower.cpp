#include "show/audio_follower.hpp"

namespace pvj {

AudioLevels followAudio(const FrameInput& input, ParameterStore& store) {
    constexpr double kSilence = 1e-4;
    constexpr std::array<GlobalKey, 4> kBands{"/audio/level", "/audio/bass", "/audio/mid", "/audio/high"};
    AudioLevels smoothed{.onset = input.audio.onset};
    for (std::size_t band = 0; band < kBands.size(); ++band) {
        const double before = store.number(kBands[band]);
        const double heard = input.audio.bands[band];
        const double lag = heard > before ? store.number("/audio/attack") : store.number("/audio/release");
        const double kept = lag > 0 ? std::exp(-std::abs(input.seconds) / lag) : 0;
        const double level = std::lerp(heard, before, kept);
        smoothed.bands[band] = level < kSilence ? 0 : level;
        store.set(kBands[band], smoothed.bands[band]);
    }
    if (smoothed.onset) store.set("/audio/onsets", store.number("/audio/onsets") + 1);
    return smoothed;
}

}  // namespace pvj
