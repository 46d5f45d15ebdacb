#pragma once

#include <deque>
#include <optional>
#include <utility>
#include <vector>

#include "base/time.hpp"

namespace pvj {

/// The one beat that everything follows. Within a beat it only ever speeds up or slows down. Whole beats may be
/// renumbered at once, to agree with the song; `MusicalTime::stride` leaves those out.
class BeatClock {
public:
    struct State {
        MusicalTime music;    ///< As of the last frame, with the lead.
        double time = 0;      ///< Seconds since the start.
        double beat = 0;      ///< Without the lead.
        double error = 0;     ///< Beats still to be made up.
        double lead = 0;      ///< Beats by which the picture runs early.
        double barShift = 0;  ///< Whole beats between the source's count and the performer's.
        bool started = false;
        std::deque<double> tapTimes;
        std::vector<double> waitingTaps;        ///< The ages of taps that the next frame takes.
        std::optional<double> waitingDownbeat;  ///< Likewise.
        bool operator==(const State&) const = default;
    };

    BeatClock() = default;
    explicit BeatClock(State state) : state_(std::move(state)) {}
    const State& state() const { return state_; }

    /// Runs at `bpm`, and closes in on `reading` if there is one. `lead`: seconds by which to run early. Returns the
    /// tempo that the taps give, if this frame had one.
    std::optional<double> advance(double seconds, double bpm, double lead, const std::optional<BeatReading>& reading);

    /// `age`: seconds before the coming frame. Moves a beat onto the tap, and gives a tempo from the second tap on.
    void tap(double age) { state_.waitingTaps.push_back(age); }
    /// Makes this moment the first beat of a bar.
    void markDownbeat(double age) { state_.waitingDownbeat = age; }
    /// Gives the age of a waiting downbeat to a caller that deals with it.
    std::optional<double> takeDownbeat() { return std::exchange(state_.waitingDownbeat, std::nullopt); }
    /// From now on a reading's bars are taken as they are. The beat itself does not move.
    void forgetBarShift() { state_.barShift = 0; }
    void nudge(double seconds) { state_.error += seconds * state_.music.bpm / 60; }

    const MusicalTime& music() const { return state_.music; }
    /// Without the lead and any shift of the bar: where a source would have to be to agree.
    double sourceBeat() const { return state_.beat - state_.barShift; }

private:
    std::optional<double> takeTap(double age);

    State state_;
};

/// A phase that runs at a rate and never jumps when the rate changes. In beats or bars it also drifts onto the grid.
struct Phase {
    double cycles = 0;

    /// `rate` is in cycles a unit.
    void advance(double rate, TimeUnit unit, double seconds, const MusicalTime& music);
    bool operator==(const Phase&) const = default;
};

}  // namespace pvj
