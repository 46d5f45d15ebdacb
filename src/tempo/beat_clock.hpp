#pragma once

#include <deque>
#include <optional>
#include <utility>

#include "base/time.hpp"

namespace pvj {

/// The one beat that everything follows. Within a beat it only ever speeds up or slows down. Whole beats may be
/// renumbered at once, to agree with the song; `MusicalTime::stride` leaves those out.
class BeatClock {
public:
    /// Runs at `bpm`, and closes in on `reading` if there is one. `lead`: seconds by which to run early.
    const MusicalTime& advance(double seconds, double bpm, double lead, const std::optional<BeatReading>& reading);

    /// `age`: seconds before the coming frame. Moves a beat onto the tap, and gives a tempo from the second tap on.
    void tap(double age) { pendingTaps_.push_back(age); }
    /// "This is the one".
    void markDownbeat(double age) { downbeatAge_ = age; }
    void nudge(double seconds) { error_ += seconds * music_.bpm / 60; }
    void resume(double beat) { music_.beat = beat_ = beat; }
    std::optional<double> takeTappedTempo() { return std::exchange(tapped_, std::nullopt); }

    const MusicalTime& music() const { return music_; }
    /// Without the lead and any shift of the bar: where a source would have to be to agree.
    double sourceBeat() const { return beat_ - barShift_; }

private:
    void takeTap(double age);

    MusicalTime music_;
    double time_ = 0;
    double beat_ = 0;
    double error_ = 0;     ///< Beats still to be made up.
    double lead_ = 0;      ///< In beats.
    double barShift_ = 0;  ///< Whole beats between the source's count and the performer's.
    bool started_ = false;
    std::deque<double> taps_, pendingTaps_;
    std::optional<double> downbeatAge_, tapped_;
};

/// A phase that runs at a rate and never jumps when the rate changes. In beats or bars it also drifts onto the grid.
class Phase {
public:
    explicit Phase(double cycles = 0) : cycles_(cycles) {}

    /// `rate` is in cycles a unit.
    void advance(double rate, TimeUnit unit, double seconds, const MusicalTime& music);
    double cycles() const { return cycles_; }

private:
    double cycles_ = 0;
};

}  // namespace pvj
