#include "show/audio_follower.hpp"

namespace pvj {
namespace {

constexpr std::array<GlobalKey, 8> kLevels{"/audio/level", "/audio/bass",  "/audio/mid",  "/audio/high",
                                           "/audio/calm",  "/audio/build", "/audio/drop", "/audio/sure"};

void followBands(const FrameInput& input, ParameterStore& store) {
    constexpr double kSilence = 1e-4;
    for (std::size_t band = 0; band < input.audio.bands.size(); ++band) {
        const double before = store.number(kLevels[band]);
        const double heard = input.audio.bands[band];
        const double lag = heard > before ? store.number("/audio/attack") : store.number("/audio/release");
        const double kept = lag > 0 ? std::exp(-std::abs(input.seconds) / lag) : 0;
        const double level = std::lerp(heard, before, kept);
        store.set(kLevels[band], level < kSilence ? 0 : level);
    }
    if (input.audio.onset) store.set("/audio/onsets", store.number("/audio/onsets") + 1);
}

/// Each reading moves at a limited speed, so that nothing that follows it jumps, except on a drop.
void followPassages(const FrameInput& input, const MusicalTime& music, ParameterStore& store) {
    constexpr double kCalmSeconds = 2;
    constexpr double kQuickSeconds = 0.5;
    constexpr Duration kDropFall{2, TimeUnit::Bars};
    const HeardMusic& heard = input.audio.music;
    const auto moveTowards = [&](GlobalKey key, double wanted, double secondsForAll) {
        const double step = std::abs(input.seconds) / secondsForAll;
        store.set(key, std::clamp(wanted, store.number(key) - step, store.number(key) + step));
    };
    moveTowards("/audio/calm", heard.isQuiet() ? 1 : 0, kCalmSeconds);
    moveTowards("/audio/build", heard.tension, kQuickSeconds);
    moveTowards("/audio/drop", 0, kDropFall.seconds(music));
    moveTowards("/audio/sure", heard.beatSureness, kQuickSeconds);
    moveTowards("/audio/bar_sure", heard.barSureness, kQuickSeconds);
    if (heard.dropsAfter(static_cast<MusicPassage>(store.number("/audio/passage")))) {
        store.set("/audio/drop", 1.0);
        store.set("/audio/calm", 0.0);
        store.set("/audio/build", 0.0);
    }
    store.set("/audio/passage", static_cast<double>(heard.passage));
}

}  // namespace

FollowedAudio followAudio(const FrameInput& input, const MusicalTime& music, ParameterStore& store) {
    followBands(input, store);
    followPassages(input, music, store);
    FollowedAudio followed{.onset = input.audio.onset};
    for (std::size_t index = 0; index < kLevels.size(); ++index) followed.levels[index] = store.number(kLevels[index]);
    return followed;
}

}  // namespace pvj
