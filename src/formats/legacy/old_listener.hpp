#pragma once

#include "show/autopilot/music_listener.hpp"

namespace pvj::legacy {

/// How the autopilot told the passages of a track apart while takes were of version 2. Those takes replay by it, so
/// it must never change. show/autopilot/ has today's, with the reasons.
struct OldListener {
    MusicPassage passage = MusicPassage::NoInput;
    double seconds = 0, silentSeconds = 0, sinceLow = 0, sliceSeconds = 0;
    double lowPeak = 0, level = 0, levelPeak = 0;
    std::deque<double> recentLows{};

    /// Returns whether a drop has just hit.
    bool hear(const Loudness& loudness, double frameSeconds, const MusicalTime& music);

private:
    bool isQuiet() const { return passage == MusicPassage::Silence || passage == MusicPassage::Calm; }
    void enter(MusicPassage next);
    double loudestLowBefore(std::ptrdiff_t slices) const;
};

}  // namespace pvj::legacy
