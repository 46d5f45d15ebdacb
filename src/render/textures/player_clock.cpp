#include "render/textures/player_clock.hpp"

#include <algorithm>
#include <cmath>

namespace pvj {

void PlayerClock::jumpTo(double wanted, const ClipSpan& span) {
    wanted_ = wanted;
    time_ = wanted;
    secondsBehind_ = 0;
    lapsLeftOut_ = 0;
    span_ = span;
}

void PlayerClock::follow(double wanted, const ClipSpan& span, double pace) {
    constexpr double kCatchUpShare = 0.5;
    if (span != span_) return jumpTo(wanted, span);
    const double step = span.secondsBetween(wanted_, wanted);
    const double round = (span.to - span.from) * (span.laps == ClipSpan::Laps::Alternate ? 2 : 1);
    const bool goesOn = round > 0 && step > 0 && step < kLongestStep;
    const bool isOnTime = pace >= 1 && time_ == wanted_;
    if (!goesOn || isOnTime) {
        time_ = wanted;
        secondsBehind_ = 0;
    } else {
        const double played = pace < 1 ? pace * step : step + std::min(secondsBehind_, kCatchUpShare * step);
        secondsBehind_ = std::fmod(std::max(secondsBehind_ + step - played, 0.0), round);
        if (played > 0) time_ = span.timeAfter(time_, played);
    }
    wanted_ = wanted;
}

}  // namespace pvj
