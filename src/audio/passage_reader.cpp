#include "audio/passage_reader.hpp"

#include <utility>

#include "audio/band_meter.hpp"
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
constexpr double kFullShare = 0.6;

/// The model's chance of a calm passage is smoothed over this time. Over the first value it misses the kick, and under
/// the second it hears it.
constexpr double kUsualCalmSeconds = 0.3;
constexpr double kCalmChance = 0.55;
constexpr double kDrumsChance = 0.15;
/// A fill often leaves out the kick for a bar, and the model needs a beat or two to miss it.
constexpr double kBarsToCalm = 1.1;
/// Until it has heard the kick once, the model has nothing to compare with, and is often wrong for a few bars.
constexpr double kBarsToFirstCalm = 8;
/// Below this the sound is speech or noise, which is calm at once.
constexpr double kLeastMusicChance = 0.05;
constexpr double kBarsToBeat = 0.5;
/// Slower music is often fast music in half time, whose breakdowns are as short.
constexpr double kLongestBarSeconds = 2;

/// A drop's chance adds up by what it is over this, until it comes to that many seconds.
constexpr double kDropChance = 0.15;
constexpr double kSecondsToDrop = 0.04;
/// A drop also ends a passage that was not quite taken for calm: one with this mean chance over that time.
constexpr double kCalmChanceBeforeDrop = 0.35;
constexpr double kSecondsBeforeDrop = 4;

constexpr double kBuildSeconds = 0.7;
constexpr double kChanceToBuild = 0.65;
constexpr double kChanceToGoOnBuilding = 0.3;
/// The tension never falls within a build, and rises no faster than from 0 to 1 in this time.
constexpr double kQuickestRiseSeconds = 2;

}  // namespace

bool PassageReader::step(const Chances& chances, double loudness, double bpm) {
    const double barSeconds = std::min(kBarBeats * 60 / bpm, kLongestBarSeconds);
    seconds_ += kStepSeconds;
    followLoudness(loudness);
    followTension(chances);
    followKick(chances);

    sinceQuietSeconds_ = isQuiet() ? 0 : sinceQuietSeconds_ + kStepSeconds;
    hasHeardKick_ = hasHeardKick_ || drumsSeconds_ > barSeconds;
    const bool wasNearlyCalm = earlierCalm_ > kCalmChanceBeforeDrop || sinceQuietSeconds_ < kSecondsAfterCalm;
    const bool mayDrop = isQuiet() || (passage_ == MusicPassage::Beat && wasNearlyCalm);
    if (mayDrop && silentSeconds_ == 0 && dropSeconds_ > kSecondsToDrop) {
        enter(MusicPassage::Drop);
        usualCalm_ = earlierCalm_ = calmSeconds_ = usualBuild_ = usualTension_ = tension_ = 0;
        level_ = std::max(level_, levelPeak_ / 2);
        sinceQuietSeconds_ = kSecondsAfterCalm;
        return true;
    }
    const bool hasKickAgain = isQuiet() && drumsSeconds_ > kBarsToBeat * barSeconds;
    const bool isDropOver = passage_ == MusicPassage::Drop && seconds_ > kDropBars * kBarBeats * 60 / bpm;
    const double barsToCalm = hasHeardKick_ || chances.music < kLeastMusicChance ? kBarsToCalm : kBarsToFirstCalm;
    if (silentSeconds_ > kSilenceAfterSeconds)
        enter(MusicPassage::Silence);
    else if (hasKickAgain || isDropOver)
        enter(MusicPassage::Beat);
    else if (passage_ == MusicPassage::Silence || calmSeconds_ > barsToCalm * barSeconds)
        enter(MusicPassage::Calm);
    return false;
}

void PassageReader::followKick(const Chances& chances) {
    usualCalm_ += (chances.calm - usualCalm_) * kStepSeconds / kUsualCalmSeconds;
    earlierCalm_ += (chances.calm - earlierCalm_) * kStepSeconds / kSecondsBeforeDrop;
    const bool hearsKick = usualCalm_ < kDrumsChance;
    drumsSeconds_ = hearsKick ? drumsSeconds_ + kStepSeconds : 0;
    // Doubt takes back what was counted, so that only a clear run of steps adds up.
    calmSeconds_ = hearsKick ? 0 : std::max(calmSeconds_ + (usualCalm_ > kCalmChance ? 1 : -1) * kStepSeconds, 0.0);
    // At a single hit in a breakdown, the model thinks of a drop but still misses the kick.
    const double drop = chances.drop * (1 - chances.calm) * (1 - chances.calm);
    dropSeconds_ = std::clamp(dropSeconds_ + (drop - kDropChance) * kStepSeconds, 0.0, 2 * kSecondsToDrop);
}

void PassageReader::followLoudness(double loudness) {
    const bool isSilent = loudness < std::max(kSilentLevel, kSilentShare * levelPeak_);
    silentSeconds_ = isSilent ? silentSeconds_ + kStepSeconds : 0;
    if (isSilent) return;
    level_ += (loudness - level_) * kStepSeconds / kLevelSeconds;
    levelPeak_ = std::max(level_, levelPeak_ * (1 - kStepSeconds / kPeakMemorySeconds));
}

void PassageReader::followTension(const Chances& chances) {
    usualBuild_ += (chances.build - usualBuild_) * kStepSeconds / kBuildSeconds;
    usualTension_ += (chances.tension - usualTension_) * kStepSeconds / kBuildSeconds;
    const bool isBuilding = usualBuild_ > (tension_ > 0 ? kChanceToGoOnBuilding : kChanceToBuild);
    if (!isBuilding || passage_ == MusicPassage::Silence) {
        tension_ = 0;
        return;
    }
    const double progress = saturate(usualTension_ / usualBuild_);
    tension_ = std::clamp(progress, tension_, tension_ + kStepSeconds / kQuickestRiseSeconds);
}

void PassageReader::enter(MusicPassage passage) {
    if (std::exchange(passage_, passage) != passage) seconds_ = 0;
}

void PassageReader::describe(HeardMusic& music) const {
    music.passage = passage_;
    music.tension = tension_;
    music.isFull = level_ > kFullShare * levelPeak_;
}

}  // namespace pvj
