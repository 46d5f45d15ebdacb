#include "picture/clip_span.hpp"

#include <algorithm>
#include <cmath>

namespace pvj {

double ClipSpan::lapAt(double time) const {
    return duration > 0 ? std::floor((time + kStampSlack) / duration) : 0;
}

bool ClipSpan::goesBackwards(double lap) const {
    return laps == Laps::Backwards || (laps == Laps::Alternate && std::fmod(lap, 2) != 0);
}

double ClipSpan::timeAt(double position, double lap) const {
    const double intoLap = goesBackwards(lap) ? std::max(duration - kLastFrameLead - position, 0.0) : position;
    return intoLap + lap * duration;
}

double ClipSpan::positionAt(double time) const {
    const double lap = lapAt(time);
    const double intoLap = time - lap * duration;
    return std::max(goesBackwards(lap) ? duration - kLastFrameLead - intoLap : intoLap, 0.0);
}

double ClipSpan::startOfLap(double lap) const {
    return lap * duration + (goesBackwards(lap) ? duration - to : from);
}

double ClipSpan::secondsBetween(double earlier, double later) const {
    const double firstLap = lapAt(earlier);
    const double lastLap = lapAt(later);
    if (firstLap == lastLap) return later - earlier;
    return (lastLap - firstLap) * (to - from) + (later - startOfLap(lastLap)) - (earlier - startOfLap(firstLap));
}

double ClipSpan::timeAfter(double time, double seconds) const {
    if (to <= from) return time;
    const double lap = lapAt(time);
    const double played = std::max(time - startOfLap(lap) + seconds, 0.0);
    const double lapsEnded = std::floor(played / (to - from));
    return startOfLap(lap + lapsEnded) + played - lapsEnded * (to - from);
}

}  // namespace pvj
