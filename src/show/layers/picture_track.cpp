#include "show/layers/picture_track.hpp"

#include <utility>

#include "show/layers/playlist.hpp"

namespace pvj {
namespace {

using State = PictureStatus::State;
using Need = PictureLoader::Need;

/// Bounds the work of one frame in a folder full of broken files.
constexpr std::int64_t kMaxSkippedAtOnce = 16;

const std::string& fileAt(const PictureTrack::Frame& frame, std::int64_t position) {
    return frame.playlist.files[fileIndexAt(frame.playlist, frame.seed, position)];
}

std::int64_t firstUnbroken(const PictureTrack::Frame& frame, std::int64_t position, std::int64_t direction, Need need) {
    const std::int64_t tries = std::min(kMaxSkippedAtOnce, static_cast<std::int64_t>(frame.playlist.files.size()));
    for (std::int64_t tried = 0; tried < tries; ++tried, position += direction) {
        if (frame.loader.request(fileAt(frame, position), need).state != State::Broken) break;
    }
    return position;
}

}  // namespace

void PictureTrack::step(std::int64_t items) {
    position_ += items;
    direction_ = items < 0 ? -1 : 1;
    held_ = 0;
}

void PictureTrack::goTo(std::int64_t item, std::int64_t count) {
    if (item != wrapIndex(position_, count)) step(item - wrapIndex(position_, count));
    direction_ = 1;
}

std::int64_t PictureTrack::timerSteps(const Frame& frame) {
    const double beatBefore = beatKnown_ ? lastBeat_ : frame.music.beat - frame.seconds * frame.music.bpm / 60;
    lastBeat_ = frame.music.beat;
    beatKnown_ = true;
    if (!frame.playlist.hold) return 0;
    constexpr double kRoundingSlack = 1e-7;
    const Duration hold = *frame.playlist.hold;
    if (hold.unit == TimeUnit::Seconds) {
        held_ = std::max(held_ + frame.seconds, 0.0);
        const std::int64_t steps = floorToInt(held_ / hold.amount + kRoundingSlack);
        held_ = std::max(held_ - static_cast<double>(steps) * hold.amount, 0.0);
        if (steps > 0) sinceTimer_ = held_;
        return steps;
    }
    // Musical holds change on the grid. A jump in the song is one change at most, however far it goes.
    const double length = hold.beats(frame.music);
    const auto cell = [length](double beat) { return floorToInt(beat / length + kRoundingSlack); };
    const std::int64_t most = 1 + floorToInt(frame.seconds / hold.seconds(frame.music));
    const std::int64_t steps = std::min(std::abs(cell(frame.music.beat) - cell(beatBefore)), most);
    if (steps <= 0 || frame.seconds <= 0) return 0;
    sinceTimer_ = wrap(frame.music.beat + kRoundingSlack * length, length) * 60 / frame.music.bpm;
    return steps;
}

void PictureTrack::advancePlayheads(const Frame& frame) {
    std::erase_if(playheads_, [](const auto& entry) { return !entry.second.used; });
    for (auto& [path, playhead] : playheads_) {
        playhead.used = false;
        MusicalTime own = frame.music;
        own.beat -= playhead.beatZero;
        if (restarting_) {
            playhead = {0, Phase(), std::round(frame.music.beat), false};
        } else if (frame.clipBeats > 0) {
            playhead.loops.advance(frame.clipRate / frame.clipBeats, TimeUnit::Beats, frame.seconds, own);
        } else {
            playhead.seconds += frame.clipRate * frame.seconds;
        }
    }
    restarting_ = false;
}

void PictureTrack::advance(const Frame& frame) {
    advancePlayheads(frame);
    std::erase_if(copies_, [](const auto& entry) { return !entry.second.used; });
    for (auto& entry : copies_) entry.second.used = false;
    sinceTimer_.reset();
    if (frame.playlist.files.empty()) return;

    // A disk slower than the timer must not be chased for ever: the picture it owes is shown first.
    if (const std::int64_t steps = timerSteps(frame); steps > 0 && !waiting_) {
        position_ += steps;
        direction_ = 1;
    }
    position_ = firstUnbroken(frame, position_, direction_, Need::Now);
    current_ = fileAt(frame, position_);
    waiting_ = frame.loader.request(current_, Need::Now).state == State::Loading;
    firstUnbroken(frame, position_ + 2 * direction_, direction_, Need::Soon);
}

void PictureTrack::fill(const Frame& frame, std::int64_t serial, std::int64_t offset, Portal& portal) {
    Copy& copy = copies_[serial];
    copy.used = true;
    Crossfade& crossfade = copy.crossfade;
    const double fadeSeconds = frame.playlist.fade.seconds(frame.music);
    const double seconds = std::abs(frame.seconds);
    const auto stepFor = [fadeSeconds](double time) { return fadeSeconds > 0 ? time / fadeSeconds : 1; };

    const std::string* target = nullptr;
    if (!frame.playlist.files.empty()) {
        const std::int64_t position = firstUnbroken(frame, position_ + offset, 1, Need::Now);
        if (portal.values["opacity"] > 0) firstUnbroken(frame, position + direction_, direction_, Need::Soon);
        if (frame.loader.request(fileAt(frame, position), Need::Now).state == State::Ready)
            target = &fileAt(frame, position);
    }
    if (target == nullptr) {
        crossfade.wait(stepFor(seconds), seconds);
    } else {
        const bool startedMidFrame = sinceTimer_ && !crossfade.isHeadingFor(*target);
        crossfade.fadeTo(*target, stepFor(startedMidFrame ? *sinceTimer_ : seconds), seconds);
    }

    crossfade.keep(frame.loader);
    for (const Crossfade::Share& share : crossfade.shares()) {
        const auto [entry, isNew] = playheads_.try_emplace(share.path);
        Playhead& playhead = entry->second;
        if (isNew)
            playhead = {
                std::exchange(resumeAt_, 0) + (frame.clipBeats > 0 ? 0 : sinceTimer_.value_or(0) * frame.clipRate),
                Phase(), std::round(frame.music.beat)};
        playhead.used = true;
        if (share.weight > 0)
            portal.pictures[portal.pictureCount++] = {share.id, share.weight, playhead.seconds,
                                                      playhead.loops.cycles()};
    }
    portal.values["opacity"] *= crossfade.presence();
}

void PictureTrack::keep(PictureLoader& loader) const {
    for (const auto& entry : copies_) {
        for (const Crossfade::Share& share : entry.second.crossfade.shares()) loader.request(share.path, Need::Now);
    }
}

bool PictureTrack::hasArrived() const {
    return !waiting_ && std::ranges::all_of(copies_, [](const auto& entry) {
        return entry.second.crossfade.shares().empty() || entry.second.crossfade.presence() >= 1;
    });
}

std::string PictureTrack::showing() const {
    for (const auto& entry : copies_) {
        if (!entry.second.crossfade.shares().empty()) return entry.second.crossfade.shares().back().path;
    }
    return "";
}

}  // namespace pvj
