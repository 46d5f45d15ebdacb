#pragma once

#include <limits>

#include "audio/chances.hpp"
#include "input/heard_music.hpp"

namespace pvj {

/// Tells the passages of a track apart, as it is heard.
///
/// Dance music marks its passages with the kick, whatever the bass does. A passage is calm once the model has missed
/// the kick for longer than a fill lasts. It ends with a drop if the model hears the kick come back at a stroke, and
/// with a plain beat if the kick creeps in. Silence goes by the loudness alone.
class PassageReader {
public:
    /// `loudness` is a root mean square. Returns whether a drop has just hit.
    bool step(const Chances& chances, double loudness, double bpm);
    /// Sets what `music` says of the passage.
    void describe(HeardMusic& music) const;

private:
    void followKick(const Chances& chances);
    void followLoudness(double loudness);
    void followTension(const Chances& chances);
    void enter(MusicPassage passage);
    bool isQuiet() const { return HeardMusic{.passage = passage_}.isQuiet(); }

    /// Until it knows better, it takes a new input for music with a beat.
    MusicPassage passage_ = MusicPassage::Beat;
    double seconds_ = 0;        ///< In this passage.
    double silentSeconds_ = 0;  ///< Since the last sound.
    double calmSeconds_ = 0;    ///< For which the model has missed the kick.
    double drumsSeconds_ = 0;   ///< For which it has heard it.
    double sinceQuietSeconds_ = std::numeric_limits<double>::infinity();
    bool hasHeardKick_ = false;
    double dropSeconds_ = 0;                  ///< The evidence for a drop.
    double usualCalm_ = 0, earlierCalm_ = 0;  ///< The model's chance, over a moment and over a few bars.
    double level_ = 0, levelPeak_ = 0;
    double usualBuild_ = 0, usualTension_ = 0;
    double tension_ = 0;
};

/// A drop counts as one for so many bars.
inline constexpr double kDropBars = 8;
/// A riser can make the model think that the kick is back, so a drop may also come this long after a calm passage.
inline constexpr double kSecondsAfterCalm = 8;

}  // namespace pvj
