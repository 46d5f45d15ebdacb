#include "show/layers/picture_track.hpp"

#include <utility>

#include "show/layers/clip_sequence.hpp"
#include "show/layers/clip_settings.hpp"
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

/// Passes over what plays only when it is launched, unless the playlist has nothing else.
std::int64_t firstInRotation(const PictureTrack::Frame& frame, std::int64_t position, std::int64_t direction) {
    const PlaylistDescription& playlist = frame.playlist;
    if (playlist.clips->empty() || playlist.sources->empty()) return position;
    // A shuffle may end one round with all of them, and start the next with them again.
    for (std::int64_t passed = 0; passed <= 2 * std::ssize(*playlist.clips); ++passed) {
        const std::int64_t place = position + passed * direction;
        if (!isLaunchOnly(playlist.settingsOf(trackSourceAt(frame, place)))) return place;
    }
    return position;
}

/// Every layer asks several times a frame, so only a text, which needs its font, is copied.
PictureStatus requestAt(const PictureTrack::Frame& frame, std::int64_t position, Need need) {
    const SourceSpec& source = sourceAt(frame.playlist, frame.seed, position);
    if (source.isText()) return frame.loader.request(trackSourceAt(frame, position), need);
    return frame.loader.request(source, need);
}

std::int64_t firstUnbroken(const PictureTrack::Frame& frame, std::int64_t position, std::int64_t direction, Need need) {
    const std::int64_t tries = std::min(kMaxSkippedAtOnce, std::ssize(*frame.playlist.sources));
    for (std::int64_t tried = 0; tried < tries; ++tried, position += direction) {
        position = firstInRotation(frame, position, direction);
        if (requestAt(frame, position, need).state != PictureStatus::State::Broken) break;
    }
    return position;
}

}  // namespace

std::optional<SourceSpec> PictureTrack::current(const Frame& frame) const {
    if (const LaunchedClip* clip = launched()) return clip->source;
    if (frame.playlist.sources->empty()) return std::nullopt;
    return trackSourceAt(frame, state_.position);
}

const ClipSettings* PictureTrack::settingsOf(const Frame& frame, const SourceSpec& source) const {
    const LaunchedClip* clip = launched();
    const auto noted = state_.settingsFrom.find(source);
    const bool isLaunched = clip != nullptr && clip->source == source;
    if (!isLaunched && noted == state_.settingsFrom.end()) return frame.playlist.settingsOf(source);
    const auto found =
        std::ranges::find(frame.playlists, isLaunched ? clip->playlist : noted->second, &PlaylistDescription::name);
    return found == frame.playlists.end() ? nullptr : found->settingsOf(source);
}

void PictureTrack::noteSettings(const Frame& frame, const SourceSpec& target) {
    state_.settingsFrom.erase(target);
    if (settingsOf(frame, target) == nullptr) return;
    state_.settingsFrom[target] = launched() != nullptr ? launched()->playlist : frame.playlist.name;
}

bool PictureTrack::hasLaunchEnded(const Frame& frame) const {
    const LaunchedClip* clip = launched();
    if (clip == nullptr) return false;
    if (frame.loader.request(clip->source, Need::Now).state == PictureStatus::State::Broken) return true;
    const bool clears = controlsFor(frame, clip->source).mode == ClipMode::Clear && frame.clip.mode != ClipMode::Clear;
    return clears && !state_.hasMoved && hasRunEnded_.value_or(false);
}

// A generator has no length, so it neither ends nor stretches to beats.
ClipControls PictureTrack::controlsFor(const Frame& frame, const SourceSpec& source) const {
    const ClipControls controls = withClipSettings(frame.clip, settingsOf(frame, source));
    return source.isShader() ? ClipControls{.rate = controls.rate, .isPaused = controls.isPaused} : controls;
}

void PictureTrack::startClip(const Frame& frame, const SourceSpec& source, Playhead& playhead,
                             double secondsAgo) const {
    const ClipControls controls = controlsFor(frame, source);
    playhead.start(controls, secondsAgo, frame.music);
    const double position = clipSetting(settingsOf(frame, source), "clip_position", 0);
    if (position <= 0 || source.isShader()) return;
    playhead.fit(frame.loader.request(source, Need::Now).duration, controls);
    playhead.seek(position);
}

void PictureTrack::changeTo(std::int64_t position, double fadeSeconds) {
    const std::int64_t before = state_.position;
    step(0);
    state_.position = position;
    state_.seeksTo.reset();
    state_.change = {.fadeSeconds = fadeSeconds, .positionBefore = before};
}

void PictureTrack::launch(const LaunchedClip& clip, std::int64_t position, double fadeSeconds) {
    // A pad that is pressed again must not become what it returns to.
    const bool isSame = launched() != nullptr && *launched() == clip;
    const std::int64_t before = isSame ? state_.change->positionBefore : state_.position;
    changeTo(position, fadeSeconds);
    state_.change = {.fadeSeconds = fadeSeconds, .launched = clip, .positionBefore = before};
}

void PictureTrack::endLaunch(bool goesBack, double fadeSeconds) {
    if (launched() != nullptr) changeTo(goesBack ? state_.change->positionBefore : state_.position, fadeSeconds);
}

bool PictureTrack::holdsChange(const Frame& frame) const {
    // A hold in seconds counts from the change by itself. A musical one ends on the grid, which may be a moment later.
    constexpr double kNearlyAll = 0.95;
    if (!state_.change || !frame.hold || frame.hold->unit == TimeUnit::Seconds) return false;
    return state_.change->seconds < kNearlyAll * frame.hold->seconds(frame.music);
}

void PictureTrack::step(std::int64_t items) {
    state_.change.reset();
    state_.position += items;
    state_.direction = items < 0 ? -1 : 1;
    state_.heldSeconds = 0;
    state_.hasMoved = true;
}

void PictureTrack::goTo(std::int64_t item, std::int64_t count) {
    const std::int64_t current = wrapIndex(state_.position, count);
    if (item != current || launched() != nullptr) step(item - current);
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
    // Most layers show only stills, and are spared the search.
    if (std::ranges::none_of(state_.playheads, [](const auto& entry) { return entry.second.duration > 0; }))
        return nullptr;
    const std::optional<SourceSpec> source = current(frame);
    if (!source) return nullptr;
    const auto found = state_.playheads.find(*source);
    return found != state_.playheads.end() && found->second.duration > 0 ? &found->second : nullptr;
}

/// Returns for how long the current clip has been at its end, within this frame.
double PictureTrack::advancePlayheads(const Frame& frame) {
    // After a crash the clip that was on show has to load again. Its playhead runs on meanwhile.
    std::erase_if(state_.playheads,
                  [this](const auto& entry) { return !entry.second.used && entry.first != state_.awaited; });
    std::erase_if(state_.settingsFrom, [this](const auto& entry) { return !state_.playheads.contains(entry.first); });
    const Playhead* clip = currentClip(frame);
    double secondsPastEnd = 0;
    hasRunEnded_ = clip != nullptr ? std::optional(false) : std::nullopt;
    for (auto& [source, playhead] : state_.playheads) {
        playhead.used = false;
        if (state_.restartsClips) {
            startClip(frame, source, playhead, 0);
            continue;
        }
        const double lapsBefore = playhead.laps;
        const double pastEnd = playhead.advance(controlsFor(frame, source), frame.seconds, frame.music);
        if (&playhead != clip) continue;
        secondsPastEnd = pastEnd;
        hasRunEnded_ = playhead.hasEnded(controlsFor(frame, source)) || playhead.laps > lapsBefore;
    }
    state_.restartsClips = false;
    return secondsPastEnd;
}

// With `clip_mode: next` a clip decides for itself when its turn is over, and the timer is only for stills.
void PictureTrack::moveOn(const Frame& frame, double secondsPastEnd) {
    // The timer does not move on while a picture loads. Otherwise a disk slower than the timer would never show one.
    const bool wasWaiting = state_.awaited.has_value();
    std::int64_t steps = timerSteps(frame);
    if (state_.change) state_.change->seconds += std::abs(frame.seconds);
    if (holdsChange(frame)) {
        steps = 0;
        sinceTimer_.reset();
    }
    const ClipControls controls = withClipSettings(frame.clip, settingsOf(frame, current(frame).value()));
    const bool followsClips = controls.mode == ClipMode::Next;
    const Playhead* clip = followsClips ? currentClip(frame) : nullptr;
    if (clip != nullptr) {
        sinceTimer_.reset();
        if (!clip->hasEnded(controls) || state_.hasMoved || state_.seeksTo) return;
    } else if (steps == 0 || wasWaiting) {
        return;
    }

    state_.direction = 1;
    state_.hasMoved = true;
    state_.change.reset();
    if (!followsClips || frame.playlist.sources->empty()) {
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
    if (hasLaunchEnded(frame)) endLaunch(true, state_.change->fadeSeconds);
    if (current(frame)) moveOn(frame, secondsPastEnd);
    if (launched() == nullptr) state_.position = firstUnbroken(frame, state_.position, state_.direction, Need::Now);
    const std::optional<SourceSpec> source = current(frame);
    if (!source) return state_.awaited.reset();

    const bool isLoading = frame.loader.request(*source, Need::Now).state == PictureStatus::State::Loading;
    state_.awaited = isLoading ? source : std::nullopt;
    if (!isLoading) seekNow_ = std::exchange(state_.seeksTo, std::nullopt);
    // A launched clip starts again even if it is still on show, and so does one that plays once, each time its turn
    // comes.
    const bool startsAgain =
        std::exchange(state_.hasMoved, false) && (launched() != nullptr || controlsFor(frame, *source).playsOnce());
    if (startsAgain && state_.playheads.contains(*source)) {
        startClip(frame, *source, state_.playheads[*source], sinceTimer_.value_or(0));
        if (launched() != nullptr && hasRunEnded_) hasRunEnded_ = false;
    }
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
    if (const LaunchedClip* clip = launched()) {
        // The copy's own picture stays in memory, for when the launch ends.
        firstUnbroken(frame, state_.change->positionBefore + place.item, 1, Need::Soon);
        if (frame.loader.request(clip->source, Need::Now).isReady()) return clip->source;
    } else if (!frame.playlist.sources->empty()) {
        const std::int64_t position = firstUnbroken(frame, state_.position + place.item, 1, Need::Now);
        const bool hasNext = frame.playlist.sources->size() > 1;
        if (isVisible && hasNext) firstUnbroken(frame, position + state_.direction, state_.direction, Need::Soon);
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
        startClip(frame, source, playhead, sinceTimer_.value_or(0));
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
        const ClipControls controls = controlsFor(frame, share.source);
        const bool isClear = controls.mode == ClipMode::Clear && playhead.hasEnded(controls);
        hasCleared = hasCleared || isClear;
        if (share.weight <= 0 || isClear) continue;
        shownWeight += share.weight;
        const bool stands = playhead.standsStill();
        portal.pictures.push_back({.source = share.source,
                                   .weight = share.weight,
                                   .clipSeconds = isShader ? playhead.seconds : playhead.position(controls),
                                   .clipLoops = stands ? 0 : playhead.passes(),
                                   .clipSpan = stands ? Range{0, 1} : playhead.span,
                                   .clipDirection = stands ? ClipDirection::Forward : playhead.direction,
                                   .transition = portal.pictures.empty() ? "" : share.transition});
    }
    if (!portal.pictures.empty())
        portal.values["clip_colors"] =
            clipSetting(settingsOf(frame, portal.pictures.back().source), "clip_colors", portal.values["clip_colors"]);
    if (!hasCleared) return;
    for (PictureShare& share : portal.pictures) share.weight /= shownWeight;
    portal.values["opacity"] *= shownWeight;
}

void PictureTrack::fill(const Frame& frame, const StackPlace& place, Portal& portal) {
    CopyPictures& copy = state_.copies[place.serial];
    Crossfade& crossfade = copy.crossfade;
    const double fadeSeconds = state_.change ? state_.change->fadeSeconds : frame.fade.seconds(frame.music);
    const double seconds = std::abs(frame.seconds);
    const auto stepFor = [fadeSeconds](double time) { return fadeSeconds > 0 ? time / fadeSeconds : 1; };

    if (const std::optional<SourceSpec> target = targetFor(frame, place, copy, portal.values["opacity"] > 0)) {
        noteSettings(frame, *target);
        const bool startedMidFrame = sinceTimer_ && !crossfade.isHeadingFor(*target);
        crossfade.fadeTo(*target, frame.hasTransition && !state_.change ? frame.playlist.name : "",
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
