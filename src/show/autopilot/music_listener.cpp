#include "show/autopilot/music_listener.hpp"

#include "base/math.hpp"

namespace pvj {
namespace {

/// About -54 dBFS, or 34 dB below the music.
constexpr double kSilentLevel = 0.002;
constexpr double kSilentShare = 0.02;
constexpr double kSilenceAfterSeconds = 1.5;

constexpr double kLevelSeconds = 1;
/// Longer than a breakdown, and short enough to follow a DJ who has turned down.
constexpr double kPeakMemorySeconds = 90;

/// A low hit has this share of the low peak, and of the whole's. The second keeps a piano from having any.
constexpr double kHitShareOfLow = 0.42;
constexpr double kHitShareOfWhole = 0.6;
/// Below this share of its peak the music is calm, whatever its low end does.
constexpr double kCalmShare = 0.3;

/// A drop is this many times as loud as the lows before it, after a quiet passage of at least so many seconds.
constexpr double kDropRise = 1.7;
constexpr double kQuietBeforeDrop = 1;
/// Without a quiet passage, as after a thin intro, it takes more.
constexpr double kSuddenDropRise = 2.5;
constexpr double kBeatBeforeDrop = 6;
constexpr double kDropBars = 8;

constexpr double kSliceSeconds = 0.1;
/// A drop is measured against the last two seconds. A sudden one against four, or the end of each fill would be one.
constexpr std::size_t kSlicesBeforeDrop = 22;
constexpr std::size_t kSlicesKept = 42;

}  // namespace

bool MusicListener::isQuietPassage() const {
    return state_.passage == MusicPassage::Silence || state_.passage == MusicPassage::Calm;
}

void MusicListener::enter(MusicPassage passage) {
    if (passage == state_.passage) return;
    const bool wasQuiet = isQuietPassage();
    state_.passage = passage;
    if (!wasQuiet || !isQuietPassage()) state_.seconds = 0;
}

void MusicListener::rememberLow(double low, double seconds) {
    std::deque<double>& lows = state_.recentLows;
    state_.sliceSeconds += seconds;
    if (lows.empty() || state_.sliceSeconds >= kSliceSeconds) {
        lows.push_back(0);
        state_.sliceSeconds = 0;
    }
    while (lows.size() > kSlicesKept) lows.pop_front();
    lows.back() = std::max(lows.back(), low);
}

double MusicListener::loudestLowBefore(std::size_t slices) const {
    const std::deque<double>& lows = state_.recentLows;
    const auto count = static_cast<std::ptrdiff_t>(std::min(slices, lows.size()));
    // A hit rises over several frames, and must not be compared with its own start.
    return count > 2 ? *std::max_element(lows.end() - count, lows.end() - 2) : 0;
}

void MusicListener::followPeaks(const Loudness& loudness, double seconds) {
    const double kept = std::exp(-seconds / kPeakMemorySeconds);
    state_.level = std::lerp(loudness.whole, state_.level, std::exp(-seconds / kLevelSeconds));
    state_.levelPeak = std::max(state_.level, state_.levelPeak * kept);
    state_.lowPeak = std::max(loudness.low, state_.lowPeak * kept);
}

bool MusicListener::hear(const std::optional<Loudness>& loudness, double seconds, const MusicalTime& music) {
    if (!loudness) {
        state_ = {};
        return false;
    }
    // Until it knows better, it takes a new input for music with a beat.
    if (state_.passage == MusicPassage::NoInput) enter(MusicPassage::Beat);
    state_.seconds += seconds;
    rememberLow(loudness->low, seconds);
    const bool isSilent = loudness->whole < std::max(kSilentLevel, kSilentShare * state_.levelPeak);
    state_.silentSeconds = isSilent ? state_.silentSeconds + seconds : 0;
    if (!isSilent) followPeaks(*loudness, seconds);

    const double leastHit =
        std::max(kHitShareOfLow * state_.lowPeak, kHitShareOfWhole * std::max(state_.levelPeak, loudness->whole));
    const bool isHit = !isSilent && loudness->low > leastHit;
    state_.sinceLow = isHit ? 0 : state_.sinceLow + seconds;
    const bool endsQuiet = isQuietPassage() && state_.seconds > kQuietBeforeDrop;
    const bool mayRise = state_.passage == MusicPassage::Beat && state_.seconds > kBeatBeforeDrop;
    const double leastDrop =
        endsQuiet ? kDropRise * loudestLowBefore(kSlicesBeforeDrop) : kSuddenDropRise * loudestLowBefore(kSlicesKept);
    if (isHit && (endsQuiet || mayRise) && loudness->low > leastDrop) {
        enter(MusicPassage::Drop);
        state_.level = std::max(state_.level, state_.levelPeak / 2);
        return true;
    }

    const double barSeconds = Duration{1, TimeUnit::Bars}.seconds(music);
    // A fill often leaves out the kick for one bar.
    const bool hasLostLows = state_.sinceLow > 1.4 * barSeconds;
    if (state_.silentSeconds > kSilenceAfterSeconds) {
        enter(MusicPassage::Silence);
    } else if (hasLostLows || state_.level < kCalmShare * state_.levelPeak) {
        enter(MusicPassage::Calm);
    } else if (state_.passage != MusicPassage::Drop || state_.seconds > kDropBars * barSeconds) {
        enter(MusicPassage::Beat);
    }
    return false;
}

}  // namespace pvj
