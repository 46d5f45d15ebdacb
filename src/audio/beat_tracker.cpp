#include "audio/beat_tracker.hpp"

#include "base/math.hpp"

namespace pvj {
namespace {

/// The count runs at most this share faster or slower than the music. Half a beat then takes two beats to make up.
constexpr double kMostCountSteering = 0.25;

}  // namespace

BeatTracker::BeatTracker(double sampleRate) : sampleRate_(sampleRate), onsets_(sampleRate) {}

void BeatTracker::feed(std::span<const float> mono) {
    for (const float sample : mono) {
        ++samplesFed_;
        const bool isNewStep = onsets_.add(sample);
        if (!isNewStep || secondsFed() < nextUpdateTime_) continue;
        nextUpdateTime_ += BeatLock::kUpdateSeconds;
        lock_.update(onsets_.history());
        steerCount();
    }
}

std::optional<HeardBeat> BeatTracker::reading() const {
    if (!lock_.grid()) return std::nullopt;
    return HeardBeat{.bpm = lock_.grid()->bpm, .beat = count_.beatAt(secondsFed())};
}

/// Sets the count's speed so that it meets the grid at the next update.
void BeatTracker::steerCount() {
    const double now = secondsFed();
    const double beat = count_.beatAt(now);
    const std::optional<BeatGrid>& grid = lock_.grid();
    if (!grid) {
        count_ = {.bpm = 0, .time = now, .beat = beat};
        return;
    }
    const double beatsBehind = grid->beatAt(now) - beat;
    const bool isNewLock = count_.bpm == 0;
    if (isNewLock) {
        count_ = {.bpm = grid->bpm, .time = now, .beat = beat + wrap(beatsBehind, 1)};
        return;
    }
    const double steeringBpm = std::remainder(beatsBehind, 1.0) * 60 / BeatLock::kUpdateSeconds;
    const double mostBpm = kMostCountSteering * grid->bpm;
    count_ = {.bpm = grid->bpm + std::clamp(steeringBpm, -mostBpm, mostBpm), .time = now, .beat = beat};
}

}  // namespace pvj
