#pragma once

#include <deque>

#include "input/heard_music.hpp"

namespace pvj::legacy {

/// What older takes hold in place of the passage: root mean squares, where 1 is full scale.
struct Loudness {
    double whole = 0;
    double low = 0;  ///< Below 150 Hz.
};

/// How the passages of a track were told apart while takes held its loudness. Those takes replay by it, so it must
/// never change.
struct OldListener {
    MusicPassage passage = MusicPassage::NoInput;
    double seconds = 0, silentSeconds = 0, sinceLow = 0, sliceSeconds = 0;
    double lowPeak = 0, level = 0, levelPeak = 0;
    std::deque<double> recentLows{};

    /// Returns whether a drop has just hit.
    bool hear(const Loudness& loudness, double frameSeconds, const MusicalTime& music);
    bool isFull() const { return level > 0.6 * levelPeak; }

private:
    bool isQuiet() const { return passage == MusicPassage::Silence || passage == MusicPassage::Calm; }
    void enter(MusicPassage next);
    double loudestLowBefore(std::ptrdiff_t slices) const;
};

}  // namespace pvj::legacy
