#pragma once

#include <deque>

#include "base/time.hpp"
#include "input/events.hpp"

namespace pvj {

/// Follows MIDI clock, Start, Stop, Continue and Song Position from the first port that sends them.
///
/// A straight line is fitted through the ticks. It grows to 16 beats while the tempo holds, which averages the jitter
/// away, and is cut back to half a beat when the newest ticks leave it.
class MidiClock {
public:
    void take(const MidiEvent& event);
    /// Nothing while no clock arrives. A clock that never said where it is goes on from `currentBeat`.
    std::optional<BeatReading> read(double now, double currentBeat);

private:
    void tick(double time);
    void fit();
    double lateness(std::size_t index) const;

    PortId port_ = 0;
    double heardAt_ = -1e9;
    std::deque<double> ticks_;
    double period_ = 0, lastFitted_ = 0;  ///< The line: seconds a tick, and where it puts the newest.
    double jitter_ = 0.002;
    std::optional<double> position_;  ///< Of the newest tick, in ticks.
    std::optional<double> cue_;       ///< Where the next tick will be, once running.
    bool running_ = true;
};

}  // namespace pvj
