#include "render/textures/clip_starts.hpp"

#include "render/textures/picture_cache.hpp"

namespace pvj {
namespace {

/// Each has a thread and an open file.
constexpr std::size_t kMostWaitingStreams = 64;
/// A list that is being scrolled, or an in point that is being dragged, should not open a decoder in every frame.
constexpr std::int64_t kRestFrames = 10;
/// A decoder that takes longer is most likely waiting for its disk, and the next may start.
constexpr std::int64_t kStuckFrames = 180;
/// In seconds. A launch on a beat falls within a frame, so the clip may have run for a part of that.
constexpr double kNearItsStart = 0.1;

}  // namespace

void ClipStarts::setList(std::span<const ClipAtHand> list) {
    if (std::ranges::equal(list, list_)) return;
    list_.assign(list.begin(), list.end());
    std::map<Key, Entry> before = std::exchange(entries_, {});
    inOrder_.clear();
    for (ClipAtHand clip : list) {
        if (!clip.source.isFile() || clip.source.isShader()) continue;
        clip.startShare = clip.startShare > 0 ? std::min(clip.startShare, 1.0) : 0;
        // Nothing runs forwards from the very end.
        clip.runsBackwards = clip.runsBackwards || clip.startShare == 1;
        const Key key{clip.source, clip.startShare, clip.runsBackwards};
        if (entries_.contains(key)) continue;
        if (auto known = before.extract(key)) {
            entries_.insert(std::move(known));
        } else {
            entries_.emplace(key, Entry{.clip = clip, .restsUntil = frame_ + kRestFrames});
        }
        inOrder_.push_back(&entries_.at(key));
    }
    for (auto& [key, entry] : before) closer_.close(entry.clip.source, entry.stream);
}

/// Starts afresh when the cache has read the file, or has read it again.
void ClipStarts::followFile(Entry& entry) {
    const PictureTexture* first = cache_.find(entry.clip.source);
    const double duration = first != nullptr ? first->duration : 0;
    if (duration == entry.span.duration && (duration <= 0 || first->revision == entry.revision)) return;
    closer_.close(entry.clip.source, entry.stream);
    entry = {.clip = entry.clip, .restsUntil = entry.restsUntil};
    if (duration <= 0) return;

    const double start = entry.clip.startShare * duration;
    const double lastFrame = std::max(duration - ClipSpan::kLastFrameLead, 0.0);
    if (entry.clip.runsBackwards) {
        entry.span = {.to = start, .duration = duration, .laps = ClipSpan::Laps::Backwards};
        entry.position = std::max(start - ClipSpan::kLastFrameLead, 0.0);
    } else {
        entry.span = {.from = start, .to = duration, .duration = duration};
        entry.position = std::min(start, lastFrame);
    }
    entry.revision = first->revision;
    entry.aspect = first->aspect;
    entry.demand = {.load = first->load, .goesBackwards = entry.clip.runsBackwards};
}

// A decoder that is opened at the launch needs a frame or two for a clip's beginning, but up to a second for a place
// between key frames. So clips that start at such a place get theirs first.
void ClipStarts::chooseStreams(std::size_t memoryBytes) {
    constexpr std::size_t kPictureBytes = ClipPainter::kSmallPixels * 16 / 3;
    std::size_t bytes = 0;
    for (const Entry* entry : inOrder_) bytes += entry->needsPicture() ? kPictureBytes : 0;
    std::size_t streams = 0;
    for (const bool isSlowToOpen : {true, false}) {
        for (Entry* entry : inOrder_) {
            if (entry->span.duration <= 0 || entry->hasFailed) continue;
            if ((entry->needsPicture() && !entry->demand.load.isIntraOnly) != isSlowToOpen) continue;
            const std::size_t needed = streamBytes(entry->demand, leanAllowance(entry->demand));
            entry->mayKeepStream = streams < kMostWaitingStreams && bytes + needed <= memoryBytes;
            if (!entry->mayKeepStream) continue;
            bytes += needed;
            ++streams;
        }
    }
}

void ClipStarts::open(Entry& entry, bool isAwaited) {
    entry.stream = provider_.play(entry.clip.source);
    entry.hasFailed = !entry.stream;
    if (entry.hasFailed) return;
    StreamAllowance allowance = leanAllowance(entry.demand);
    if (isAwaited) allowance.hasOneThread = false;
    // With one frame more than a chunk has, the second chunk is decoded too. It covers the decoding of the third.
    if (entry.clip.runsBackwards) allowance.framesAhead = leanChunkFrames(entry.demand.load) + 1;
    entry.stream->allow(allowance);
    entry.stream->frameAt(entry.span.timeAt(entry.position, 0), entry.span, false);
    entry.openedAt = frame_;
    entry.isStreamReady = false;
}

// A failure is not reported here. If the clip is launched, its player meets the same failure and says so.
bool ClipStarts::collect(Entry& entry, bool mayPaint) {
    if (!entry.stream->failure().empty()) {
        entry.hasFailed = true;
        closer_.close(entry.clip.source, entry.stream);
        return false;
    }
    if (entry.isStreamReady) return false;
    const auto frame = entry.stream->frameAt(entry.span.timeAt(entry.position, 0), entry.span, false);
    const bool paints = frame && mayPaint && entry.lacksPicture();
    if (paints) {
        entry.picture = painter_.paintSmall(*frame, ClipColors::Auto);
        entry.picture->aspect = entry.aspect;
    }
    entry.isStreamReady = frame && !entry.lacksPicture();
    return paints;
}

// One decoder at a time works its way to a start, and one picture a frame is painted.
void ClipStarts::update(std::size_t memoryBytes, bool hasRoom) {
    ++frame_;
    for (Entry* entry : inOrder_) followFile(*entry);
    chooseStreams(memoryBytes);

    bool mayPaint = hasRoom;
    bool mayOpen = hasRoom;
    for (Entry* entry : inOrder_) {
        if (!entry->stream) continue;
        const bool isAwaited = cache_.isAwaited(entry->clip.source);
        if (collect(*entry, mayPaint || isAwaited)) mayPaint = false;
        if (entry->isStreamReady && !entry->mayKeepStream && !isAwaited)
            closer_.close(entry->clip.source, entry->stream);
        if (entry->stream && !entry->isStreamReady && frame_ < entry->openedAt + kStuckFrames) mayOpen = false;
    }

    isSettled_ = true;
    for (Entry* entry : inOrder_) {
        if (entry->lacksPicture()) cache_.holdBack(entry->clip.source);
        if (entry->stream && !entry->isStreamReady) isSettled_ = false;
        if (entry->stream || entry->hasFailed || (!entry->mayKeepStream && !entry->lacksPicture())) continue;
        isSettled_ = false;
        const bool isAwaited = entry->lacksPicture() && cache_.isAwaited(entry->clip.source);
        if (!isAwaited && (!mayOpen || frame_ < entry->restsUntil)) continue;
        open(*entry, isAwaited);
        mayOpen = false;
    }
}

ClipStarts::Start ClipStarts::take(const SourceSpec& source, Revision revision, double position, bool goesBackwards) {
    for (Entry* entry : inOrder_) {
        if (entry->span.duration <= 0 || entry->clip.runsBackwards != goesBackwards) continue;
        const double played = goesBackwards ? entry->position - position : position - entry->position;
        if (played < -ClipSpan::kStampSlack || played > kNearItsStart) continue;
        if (entry->revision != revision || entry->clip.source != source) continue;
        entry->restsUntil = frame_ + kRestFrames;
        return {.stream = std::move(entry->stream), .picture = entry->picture};
    }
    return {};
}

}  // namespace pvj
