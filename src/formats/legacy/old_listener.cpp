#include "formats/legacy/old_listener.hpp"

#include "base/math.hpp"

namespace pvj::legacy {

void OldListener::enter(MusicPassage next) {
    if (next == passage) return;
    const bool wasQuiet = isQuiet();
    passage = next;
    if (!wasQuiet || !isQuiet()) seconds = 0;
}

double OldListener::loudestLowBefore(std::ptrdiff_t slices) const {
    const std::ptrdiff_t count = std::min(slices, std::ssize(recentLows));
    return count > 2 ? *std::max_element(recentLows.end() - count, recentLows.end() - 2) : 0;
}

bool OldListener::hear(const Loudness& loudness, double frameSeconds, const MusicalTime& music) {
    if (passage == MusicPassage::NoInput) enter(MusicPassage::Beat);
    seconds += frameSeconds;
    sliceSeconds += frameSeconds;
    if (recentLows.empty() || sliceSeconds >= 0.1) {
        recentLows.push_back(0);
        sliceSeconds = 0;
    }
    while (recentLows.size() > 42) recentLows.pop_front();
    recentLows.back() = std::max(recentLows.back(), loudness.low);

    const bool isSilent = loudness.whole < std::max(0.002, 0.02 * levelPeak);
    silentSeconds = isSilent ? silentSeconds + frameSeconds : 0;
    if (!isSilent) {
        const double kept = std::exp(-frameSeconds / 90);
        level = std::lerp(loudness.whole, level, std::exp(-frameSeconds));
        levelPeak = std::max(level, levelPeak * kept);
        lowPeak = std::max(loudness.low, lowPeak * kept);
    }

    const bool isHit = !isSilent && loudness.low > std::max(0.42 * lowPeak, 0.6 * std::max(levelPeak, loudness.whole));
    sinceLow = isHit ? 0 : sinceLow + frameSeconds;
    const bool endsQuiet = isQuiet() && seconds > 1;
    const bool mayRise = passage == MusicPassage::Beat && seconds > 6;
    const double leastDrop = endsQuiet ? 1.7 * loudestLowBefore(22) : 2.5 * loudestLowBefore(42);
    if (isHit && (endsQuiet || mayRise) && loudness.low > leastDrop) {
        enter(MusicPassage::Drop);
        level = std::max(level, levelPeak / 2);
        return true;
    }

    const double barSeconds = Duration{1, TimeUnit::Bars}.seconds(music);
    if (silentSeconds > 1.5) {
        enter(MusicPassage::Silence);
    } else if (sinceLow > 1.4 * barSeconds || level < 0.3 * levelPeak) {
        enter(MusicPassage::Calm);
    } else if (passage != MusicPassage::Drop || seconds > 8 * barSeconds) {
        enter(MusicPassage::Beat);
    }
    return false;
}

}  // namespace pvj::legacy
