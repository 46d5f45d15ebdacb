#include "show/layers/picture_track.hpp"

#include <utility>

#include "show/layers/clip_sequence.hpp"
#include "show/layers/playlist.hpp"

namespace pvj {
namespace {

using Need = PictureLoader::Need;

/// Bounds the work of one frame in a folder full of broken files.
constexpr std::int64_t kMaxSkippedAtOnce = 16;
constexpr std::size_t kMaxStandIns = 8;
/// A copy waits this long for its own picture before it shows another.
constexpr double kStandInAfterSeconds = 1;
/// As a share of the hold. A change that falls on a frame must not slip to the next through rounding.
constexpr double kHoldSlack = 1e-7;

SourceSpec trackSourceAt(const PictureTrack::Frame& frame, std::int64_t position) {
    SourceSpec source = sourceAt(frame.playlist, frame.seed, position);
    if (source.isText()) source.font = frame.font;
    return source;
}

/// A generator has no length, so it neither ends nor stretches to beats.
ClipControls controlsFor(const PictureTrack::Frame& frame, const SourceSpec& source) {
    return source.isShader() ? ClipControls{.rate = frame.clip.rate, .isPaused = frame.clip.isPaused} : frame.clip;
}

std::int64_t firstUnbroken(const PictureTrack::Frame& frame, std::int64_t position, std::int64_t direction, Need need) {
    const std::int64_t tries = std::min(kMaxSkippedAtOnce, std::ssize(*frame.playlist.sources));
    for (std::int64_t tried = 0; tried < tries; ++tried, position += direction) {
        if (frame.loader.request(trackSourceAt(frame, position), need).state != PictureStatus::State::Broken) break;
    }
    return position;
}

}  // namespace

void PictureTrack::step(std::int64_t items) {
    state_.position += items;
    state_.direction = items < 0 ? -1 : 1;
    state_.heldSeconds = 0;
    state_.hasMoved = true;
}

void PictureTrack::goTo(std::int64_t item, std::int64_t count) {
    const std::int64_t current = wrapIndex(state_.position, count);
    if (item != current) step(item - current);
    state_.direction = 1;
}

void PictureTrack::rewind() {
    state_.position = 0;
    step(0);
}

/// How many items the playlist's `hold` moves on in this frame.
std::int64_t PictureTrack::timerSteps(const Frame& frame) {
    const double beatBefore = state_.lastBeat.value_or(frame.music.beat - frame.seconds * frame.music.bpm / 60);
    state_.lastBeat = frame.music.beat;
    if (!frame.hold) return 0;
    const Duration hold = *frame.hold;
    if (hold.unit == TimeUnit::Seconds) {
        double& held = state_.heldSeconds;
        held = std::max(held + frame.seconds, 0.0);
        const std::int64_t steps = floorToInt(held / hold.amount + kHoldSlack);
        held = std::max(held - static_cast<double>(steps) * hold.amount, 0.0);
        if (steps > 0) sinceTimer_ = held;
        return steps;
    }
    // Musical holds change on the grid. A jump in the song is one change at most, however far it goes.
    const double length = hold.beats(frame.music);
    const auto cell = [length](double beat) { return floorToInt(beat / length + kHoldSlack); };
    const std::int64_t maxSteps = 1 + floorToInt(frame.seconds / hold.seconds(frame.music));
    const std::int64_t steps = std::min(std::abs(cell(frame.music.beat) - cell(beatBefore)), maxSteps);
    if (steps <= 0 || frame.seconds <= 0) return 0;
    sinceTimer_ = wrap(frame.music.beat + kHoldSlack * length, length) * 60 / frame.music.bpm;
    return steps;
}

const Playhead* PictureTrack::currentClip(const Frame& frame) const {
    if (frame.playlist.sources->empty()) return nullptr;
    const auto found = state_.playheads.find(trackSourceAt(frame, state_.position));
    return found != state_.playheads.end() && found->second.duration > 0 ? &found->second : nullptr;
}

/// Returns for how long the current clip has been at its end, within this frame.
double PictureTrack::advancePlayheads(const Frame& frame) {
    // After a crash the clip that was on show has to load again. Its playhead runs on meanwhile.
    std::erase_if(state_.playheads,
                  [this](const auto& entry) { return !entry.second.used && entry.first != state_.awaited; });
    const Playhead* current = currentClip(frame);
    double secondsPastEnd = 0;
    hasRunEnded_ = current != nullptr ? std::optional(false) : std::nullopt;
    for (auto& [source, playhead] : state_.playheads) {
        playhead.used = false;
        if (state_.restartsClips) {
            playhead.start(controlsFor(frame, source), 0, frame.music);
            continue;
        }
        const double lapsBefore = playhead.laps;
        const double pastEnd = playhead.advance(controlsFor(frame, source), frame.seconds, frame.music);
        if (&playhead != current) continue;
        secondsPastEnd = pastEnd;
        hasRunEnded_ = playhead.hasEnded(frame.clip) || playhead.laps > lapsBefore;
    }
    state_.restartsClips = false;
    return secondsPastEnd;
}

// With `clip_mode: next` a clip decides for itself when its turn is over, and the timer is only for stills.
void PictureTrack::moveOn(const Frame& frame, double secondsPastEnd) {
    // The timer does not move on while a picture loads. Otherwise a disk slower than the timer would never show one.
    const bool wasWaiting = state_.awaited.has_value();
    const std::int64_t steps = timerSteps(frame);
    const bool followsClips = frame.clip.mode == ClipMode::Next;
    const Playhead* clip = followsClips ? currentClip(frame) : nullptr;
    if (clip != nullptr) {
        sinceTimer_.reset();
        if (!clip->hasEnded(frame.clip) || state_.hasMoved || state_.seeksTo) return;
    } else if (steps == 0 || wasWaiting) {
        return;
    }

    state_.direction = 1;
    state_.hasMoved = true;
    if (!followsClips) {
        state_.position += steps;
        return;
    }
    const Duration hold = frame.hold.value_or(Duration{});
    // The slack of a musical hold is no real time, and would add up over the turns.
    const double holdsPassed = static_cast<double>(steps - 1) - (hold.unit == TimeUnit::Seconds ? 0 : kHoldSlack);
    const double sinceHoldEnded = std::max(sinceTimer_.value_or(0) + holdsPassed * hold.seconds(frame.music), 0.0);
    const double sinceTurnEnded = clip != nullptr ? secondsPastEnd : sinceHoldEnded;
    const SequencePlace place = followSequence(frame, {.position = state_.position + 1, .seconds = sinceTurnEnded});
    state_.position = place.position;
    state_.heldSeconds = place.seconds;
    sinceTimer_ = place.seconds;
}

void PictureTrack::advance(const Frame& frame) {
    const double secondsPastEnd = advancePlayheads(frame);
    std::erase_if(state_.copies, [](const auto& entry) { return !entry.second.used; });
    for (auto& entry : state_.copies) entry.second.used = false;
    sinceTimer_.reset();
    seekNow_.reset();
    if (frame.playlist.sources->empty()) return state_.awaited.reset();

    moveOn(frame, secondsPastEnd);
    state_.position = firstUnbroken(frame, state_.position, state_.direction, Need::Now);
    const SourceSpec current = trackSourceAt(frame, state_.position);
    const bool isLoading = frame.loader.request(current, Need::Now).state == PictureStatus::State::Loading;
    state_.awaited = isLoading ? std::optional(current) : std::nullopt;
    if (!isLoading) seekNow_ = std::exchange(state_.seeksTo, std::nullopt);
    // A clip that plays once does so each time its turn comes, even if it is still on show from the last.
    const bool startsAgain = std::exchange(state_.hasMoved, false) && controlsFor(frame, current).playsOnce();
    if (startsAgain && state_.playheads.contains(current))
        state_.playheads[current].start(frame.clip, sinceTimer_.value_or(0), frame.music);
    firstUnbroken(frame, state_.position + 2 * state_.direction, state_.direction, Need::Soon);
}

/// One of the pictures shown lately that is still in memory. Neighbouring copies get different ones.
std::optional<SourceSpec> PictureTrack::standIn(const Frame& frame, std::int64_t serial) const {
    const std::int64_t count = std::ssize(state_.recent);
    for (std::int64_t tried = 0; tried < count; ++tried) {
        const SourceSpec& source = state_.recent[static_cast<std::size_t>(wrapIndex(serial + tried, count))];
        if (frame.loader.request(source, Need::Now).isReady()) return source;
    }
    return std::nullopt;
}

// A copy fades to its own item as soon as that is ready, and keeps what it has until then. In a flight, new copies
// keep coming that have nothing to keep. If their disk has gone or stalls they take a stand-in, or the tunnel would
// run empty.
std::optional<SourceSpec> PictureTrack::targetFor(const Frame& frame, const StackPlace& place, const CopyPictures& copy,
                                                  bool isVisible) {
    if (!frame.playlist.sources->empty()) {
        const std::int64_t position = firstUnbroken(frame, state_.position + place.item, 1, Need::Now);
        if (isVisible) firstUnbroken(frame, position + state_.direction, state_.direction, Need::Soon);
        SourceSpec own = trackSourceAt(frame, position);
        const PictureStatus status = frame.loader.request(own, Need::Now);
        if (status.isReady()) {
            const bool isNew = !copy.crossfade.isHeadingFor(own) && std::ranges::count(state_.recent, own) == 0;
            if (isNew) state_.recent.push_back(own);
            if (state_.recent.size() > kMaxStandIns) state_.recent.pop_front();
            return own;
        }
        const bool mayStillCome = status.state == PictureStatus::State::Loading;
        if (mayStillCome && copy.emptySeconds < kStandInAfterSeconds) return std::nullopt;
    }
    return copy.crossfade.shares.empty() ? standIn(frame, place.serial) : std::nullopt;
}

Playhead& PictureTrack::playheadOf(const Frame& frame, const SourceSpec& source) {
    const auto [entry, isNew] = state_.playheads.try_emplace(source);
    Playhead& playhead = entry->second;
    if (isNew) {
        // A change by the timer fell within this frame, so the clip has already run for a part of it.
        playhead.start(controlsFor(frame, source), sinceTimer_.value_or(0), frame.music);
        playhead.wasSeen = false;
    }
    playhead.fit(frame.loader.request(source, Need::Now).duration, controlsFor(frame, source));
    playhead.used = true;
    return playhead;
}

/// A clip that has cleared takes its share of the portal with it.
void PictureTrack::addShares(const Frame& frame, const Crossfade& crossfade, Portal& portal) {
    double shownWeight = 0;
    bool hasCleared = false;
    for (const Crossfade::Share& share : crossfade.shares) {
        Playhead& playhead = playheadOf(frame, share.source);
        const bool isShader = share.source.isShader();
        if (seekNow_ && crossfade.isHeadingFor(share.source) && !isShader) playhead.seek(*seekNow_);
        playhead.wasSeen = playhead.wasSeen || (frame.isSeen && portal.values["opacity"] > 0);
        const bool isClear = frame.clip.mode == ClipMode::Clear && playhead.hasEnded(frame.clip);
        hasCleared = hasCleared || isClear;
        if (share.weight <= 0 || isClear) continue;
        shownWeight += share.weight;
        const bool stands = playhead.standsStill();
        portal.pictures.push_back({.source = share.source,
                                   .weight = share.weight,
                                   .clipSeconds = isShader ? playhead.seconds : playhead.position(frame.clip),
                                   .clipLoops = stands ? 0 : playhead.laps,
                                   .clipSpan = stands ? Range{0, 1} : playhead.span,
                                   .transition = portal.pictures.empty() ? "" : share.transition});
    }
    if (!hasCleared) return;
    for (PictureShare& share : portal.pictures) share.weight /= shownWeight;
    portal.values["opacity"] *= shownWeight;
}

void PictureTrack::fill(const Frame& frame, const StackPlace& place, Portal& portal) {
    CopyPictures& copy = state_.copies[place.serial];
    Crossfade& crossfade = copy.crossfade;
    const double fadeSeconds = frame.fade.seconds(frame.music);
    const double seconds = std::abs(frame.seconds);
    const auto stepFor = [fadeSeconds](double time) { return fadeSeconds > 0 ? time / fadeSeconds : 1; };

    if (const std::optional<SourceSpec> target = targetFor(frame, place, copy, portal.values["opacity"] > 0)) {
        const bool startedMidFrame = sinceTimer_ && !crossfade.isHeadingFor(*target);
        crossfade.fadeTo(*target, frame.hasTransition ? frame.playlist.name : "",
                         stepFor(startedMidFrame ? *sinceTimer_ : seconds), seconds);
    } else {
        crossfade.wait(stepFor(seconds), seconds);
    }
    crossfade.keep(frame.loader);
    copy.used = true;
    copy.emptySeconds = crossfade.shares.empty() ? copy.emptySeconds + seconds : 0;

    addShares(frame, crossfade, portal);
    portal.values["opacity"] *= crossfade.presence;
}

void PictureTrack::keep(PictureLoader& loader) const {
    for (const auto& entry : state_.copies) {
        for (const Crossfade::Share& share : entry.second.crossfade.shares) loader.request(share.source, Need::Now);
    }
}

bool PictureTrack::hasArrived() const {
    const auto isComplete = [](const auto& entry) {
        const Crossfade& crossfade = entry.second.crossfade;
        return crossfade.shares.empty() || crossfade.presence >= 1;
    };
    return !state_.awaited && std::ranges::all_of(state_.copies, isComplete);
}

std::optional<SourceSpec> PictureTrack::showing() const {
    for (const auto& entry : state_.copies) {
        if (!entry.second.crossfade.shares.empty()) return entry.second.crossfade.shares.back().source;
    }
    return std::nullopt;
}

}  // namespace pvj
