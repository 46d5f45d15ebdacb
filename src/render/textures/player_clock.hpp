#pragma once

#include "picture/clip_span.hpp"

namespace pvj {

/// The time that a player shows. That is the time which the show wants, unless the player has had to go slowly.
///
/// A player that goes slowly falls behind. When it may go at full pace again, it does not jump, since a decoder can
/// take a second over that. It plays half as fast again until it has caught up. Being a whole round behind counts as
/// not being behind. When the show itself jumps, pauses or changes the span, the player goes straight to that time.
class PlayerClock {
public:
    /// Further than this from the last time, in seconds, a time is no longer the next step but a jump.
    static constexpr double kLongestStep = 0.5;

    /// Once a frame. `pace` is from 0 to 1.
    void follow(double wanted, const ClipSpan& span, double pace);
    void jumpTo(double wanted, const ClipSpan& span);
    /// Until the next jump, `time` counts this lap as the first. A decoder that has been kept at hand counts so.
    void countFromThisLap() { lapsLeftOut_ = span_.lapAt(time_); }

    double time() const { return time_ - lapsLeftOut_ * span_.duration; }
    double wanted() const { return wanted_; }
    const ClipSpan& span() const { return span_; }

private:
    double wanted_ = 0;
    double time_ = 0;
    double secondsBehind_ = 0;
    double lapsLeftOut_ = 0;
    ClipSpan span_;
};

}  // namespace pvj
