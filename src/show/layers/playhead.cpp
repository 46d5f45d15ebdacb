#include "show/layers/playhead.hpp"

namespace pvj {
namespace {

/// All in seconds of the clip.
constexpr double kShortestRun = 0.02;
constexpr double kSumSlack = 1e-6;
/// So far before the out point lies the last frame, however its stamp was rounded.
constexpr double kLastFrameLead = 0.0025;

double lengthOf(Range span, double duration) {
    return std::max((span.high - span.low) * duration, kShortestRun);
}

double passesInRun(ClipDirection direction) {
    return direction == ClipDirection::Bounce ? 2 : 1;
}

}  // namespace

double ClipControls::runSeconds(double duration, const MusicalTime& music) const {
    return (beats > 0 ? beats * 60 / music.bpm : passesInRun(direction) * lengthOf(span, duration)) / rate;
}

double Playhead::passLength() const {
    return lengthOf(span, duration);
}

double Playhead::runLength() const {
    return passesInRun(direction) * passLength();
}

bool Playhead::isGoingBack() const {
    if (direction == ClipDirection::Bounce) return duration > 0 && progress() + kSumSlack >= passLength();
    return direction == ClipDirection::Reverse;
}

double Playhead::passes() const {
    if (direction != ClipDirection::Bounce) return laps;
    return 2 * laps + (isGoingBack() ? 1 : 0);
}

// The way back starts on the last frame, which lies just before the out point.
double Playhead::offset() const {
    if (direction == ClipDirection::Forward) return progress();
    const double lastFrame = passLength() - kLastFrameLead;
    return std::clamp(isGoingBack() ? runLength() - kLastFrameLead - progress() : progress(), 0.0, lastFrame);
}

void Playhead::setOffset(double afterIn, bool goesBack) {
    if (direction == ClipDirection::Forward) return setProgress(std::clamp(afterIn, 0.0, runLength()));
    const double within = std::clamp(afterIn, 0.0, passLength() - kLastFrameLead);
    const bool isOnWayBack = goesBack || direction == ClipDirection::Reverse;
    setProgress(isOnWayBack ? runLength() - kLastFrameLead - within : within);
}

/// Takes the controls' direction. A clip that has not begun has no frame to stay on, and starts its run the new way.
void Playhead::turn(const ClipControls& controls) {
    const bool isWaiting = controls.playsOnce() && !wasSeen && progress() <= 0;
    const double offsetBefore = std::min(offset(), passLength() - kLastFrameLead);
    const bool wasGoingBack = isGoingBack();
    direction = controls.direction;
    if (duration > 0 && !isWaiting) setOffset(offsetBefore, wasGoingBack);
}

bool Playhead::standsStill() const {
    return (span.high - span.low) * duration < kShortestRun;
}

void Playhead::start(const ClipControls& controls, double secondsAgo, const MusicalTime& music) {
    // The decoder has the next lap ready when a run has ended.
    laps = hasEnded(controls) ? laps + 1 : 0;
    const double rate = controls.isPaused ? 0 : controls.rate;
    // A stretched loop starts on the nearest beat, and its phase does the rest.
    const double beatsAgo = controls.playsOnce() ? secondsAgo * music.bpm / 60 : 0;
    seconds = controls.beats > 0 ? 0 : secondsAgo * rate;
    loops = {.cycles = controls.beats > 0 ? beatsAgo * rate / controls.beats : 0};
    startBeat = std::round(music.beat - beatsAgo);
    span = controls.span;
    direction = controls.direction;
    keepWithinRun(controls);
}

double Playhead::advance(const ClipControls& controls, double frameSeconds, const MusicalTime& music) {
    fit(duration, controls);
    if (controls.playsOnce() && !wasSeen) {
        startBeat = std::round(music.beat);
        return 0;
    }
    const double rate = controls.isPaused ? 0 : controls.rate;
    if (controls.beats > 0) {
        MusicalTime sinceStart = music;
        sinceStart.beat -= startBeat;
        loops.advance(rate / controls.beats, TimeUnit::Beats, frameSeconds, sinceStart);
    } else {
        seconds += rate * frameSeconds;
    }
    const double runsPastEnd = std::max(progress() / runLength() - 1, 0.0);
    keepWithinRun(controls);
    return rate > 0 && hasEnded(controls) ? runsPastEnd * controls.runSeconds(duration, music) : 0;
}

void Playhead::keepWithinRun(const ClipControls& controls) {
    if (duration <= 0) return;
    if (controls.playsOnce()) {
        if (progress() > runLength()) setProgress(runLength());
        return;
    }
    const double ended = std::floor((progress() + kSumSlack) / runLength());
    seconds -= ended * runLength();
    laps += ended;
}

void Playhead::fit(double newDuration, const ClipControls& controls) {
    if (controls.direction != direction) turn(controls);
    if (newDuration == duration && controls.span == span) return;
    const bool wasKnown = duration > 0;
    const double lengthBefore = runLength();
    const double positionBefore = span.low * duration + offset();
    const bool wasGoingBack = isGoingBack();
    // The in point is where these runs end, and one that has ended stays so while that point stays or comes nearer.
    const bool staysEnded = wasGoingBack && hasEnded(controls) && controls.span.low >= span.low;
    duration = newDuration;
    span = controls.span;
    if (wasKnown && controls.beats > 0) {
        seconds *= runLength() / lengthBefore;
    } else if (staysEnded) {
        setProgress(runLength());
    } else if (wasKnown) {
        setOffset(positionBefore - span.low * duration, wasGoingBack);
    }
    keepWithinRun(controls);
}

void Playhead::seek(double share) {
    const bool goesBack = isGoingBack() && progress() + kSumSlack < runLength();
    setOffset(std::min((share - span.low) * duration, passLength() - kLastFrameLead), goesBack);
}

bool Playhead::hasEnded(const ClipControls& controls) const {
    return controls.playsOnce() && duration > 0 && progress() + kSumSlack >= runLength();
}

double Playhead::position(const ClipControls& controls) const {
    const double in = std::max(std::min(span.low * duration, duration - kLastFrameLead), 0.0);
    if (standsStill()) return in;
    const double furthest = controls.playsOnce() ? passLength() - kLastFrameLead : passLength();
    return in + std::clamp(offset(), 0.0, furthest);
}

double Playhead::secondsLeft(const ClipControls& controls, const MusicalTime& music) const {
    ClipControls moving = controls;
    if (moving.rate <= 0) moving.rate = 1;
    return saturate(1 - progress() / runLength()) * moving.runSeconds(duration, music);
}

}  // namespace pvj
