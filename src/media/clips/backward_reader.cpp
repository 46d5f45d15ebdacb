#include "media/clips/backward_reader.hpp"

#include <limits>

#include "base/diagnostics.hpp"

namespace pvj {
namespace {

/// Each chunk costs a seek, and a decoder with threads reads a few frames past its end. So a chunk has at least so many
/// frames, if they fit.
constexpr std::size_t kIntraChunkFrames = 8;
constexpr std::size_t kLeastChunkFrames = 30;
/// Tiny frames would never fill the memory.
constexpr std::size_t kMostChunkFrames = 1024;

bool hasBegunBy(double start, double position) {
    return start <= position + ClipSpan::kStampSlack;
}

}  // namespace

std::size_t framesInChunk(std::size_t backwardBytes, std::size_t frameBytes) {
    return std::clamp<std::size_t>(backwardBytes / 2 / std::max<std::size_t>(frameBytes, 1), 2, kMostChunkFrames);
}

std::size_t BackwardReader::capacity() const {
    return frameBytes_ ? framesInChunk(backwardBytes_, *frameBytes_) : kIntraChunkFrames;
}

std::size_t BackwardReader::framesIn(const ClipSpan& span) const {
    const double frames = std::ceil((span.to - span.from) * clip_.facts().framesASecond) + 1;
    return static_cast<std::size_t>(std::clamp(frames, 1.0, 1e9));
}

bool BackwardReader::fitsWhole(const ClipSpan& span) const {
    return !clip_.facts().isIntraOnly && framesIn(span) <= capacity();
}

std::size_t BackwardReader::framesToHoldReady(const ClipSpan& span) const {
    return std::min(capacity(), clip_.facts().isIntraOnly ? kIntraChunkFrames : framesIn(span));
}

bool BackwardReader::leadsTo(double position) const {
    if (!chunk_ || position == chunk_->target) return true;
    const Stretch& stretch = chunk_->stretch;
    return position < chunk_->target && !stretch.frames.empty() && hasBegunBy(stretch.from, position);
}

std::optional<BackwardReader::Shown> BackwardReader::findKept(double position) const {
    if (kept_.frames.empty() || !hasBegunBy(kept_.from, position) || hasBegunBy(kept_.until, position))
        return std::nullopt;
    const auto hasBegun = [position](const auto& frame) { return hasBegunBy(frame->time, position); };
    const auto after = std::partition_point(kept_.frames.begin() + 1, kept_.frames.end(), hasBegun);
    const auto found = after - 1;
    return Shown{.frame = *found,
                 .from = found == kept_.frames.begin() ? kept_.from : (*found)->time,
                 .until = after == kept_.frames.end() ? kept_.until : (*after)->time};
}

std::optional<BackwardReader::Shown> BackwardReader::stepTowards(double position, const ClipSpan& span) {
    if (std::optional<Shown> shown = findKept(position)) {
        chunk_.reset();
        return shown;
    }
    if (!chunk_ || !leadsTo(position)) {
        chunk_.reset();
        chunk_ = startChunk(position, span);
    }
    chunk_->target = position;
    if (!decodeInto(*chunk_, span)) return std::nullopt;

    if (!fitsWhole(span)) mostDecoded_ = std::max(mostDecoded_, chunk_->decoded);
    keep(std::move(chunk_->stretch));
    chunk_.reset();
    return findKept(position);
}

// After a jump the picture is waiting, so that chunk is as short as the key frames allow.
BackwardReader::Chunk BackwardReader::startChunk(double position, const ClipSpan& span) {
    const ClipFacts& facts = clip_.facts();
    const std::size_t frames = std::min(facts.isIntraOnly ? kIntraChunkFrames : kLeastChunkFrames, capacity());
    const double reach = static_cast<double>(frames - 1) / std::max(facts.framesASecond, 1.0);
    const bool goesOn = !kept_.frames.empty() && position < kept_.from && position > kept_.from - reach;
    if (!goesOn || !fitsWhole(span)) kept_ = {};
    const double start = goesOn ? std::min(std::max(position - reach, span.from), position) : position;
    clip_.seek(start);
    return {.target = position, .stretch = {.from = start}};
}

bool BackwardReader::decodeInto(Chunk& chunk, const ClipSpan& span) {
    Stretch& stretch = chunk.stretch;
    std::shared_ptr<const VideoFrame> frame = clip_.next();
    if (!frame && stretch.frames.empty()) {
        // The damage may be only at the end. The frames before it then stand in, and each try starts twice as far back.
        constexpr double kFirstStepBack = 0.25;
        if (stretch.from <= 0) throw Failure("none of its frames can be decoded");
        stretch.from = std::max(stretch.from - std::max(chunk.target - stretch.from, kFirstStepBack), 0.0);
        clip_.seek(stretch.from);
        return false;
    }
    if (!frame || (!stretch.frames.empty() && !hasBegunBy(frame->time, chunk.target))) {
        stretch.until = frame ? frame->time : std::numeric_limits<double>::infinity();
        return true;
    }

    noteFrame(*frame);
    ++chunk.decoded;
    if (hasBegunBy(frame->time, std::min(span.from, chunk.target))) stretch.frames.clear();
    // A first frame that comes later than was asked for stands in for the damaged ones before it.
    if (stretch.frames.empty() && (chunk.decoded > 1 || hasBegunBy(frame->time, stretch.from)))
        stretch.from = frame->time;
    stretch.frames.push_back(std::move(frame));
    while (stretch.frames.size() > capacity()) {
        stretch.frames.pop_front();
        stretch.from = stretch.frames.front()->time;
    }
    return false;
}

/// What is kept already stays, if it follows on and there is room.
void BackwardReader::keep(Stretch stretch) {
    if (!kept_.frames.empty() && std::abs(stretch.until - kept_.from) < ClipSpan::kStampSlack) {
        stretch.frames.insert(stretch.frames.end(), kept_.frames.begin(), kept_.frames.end());
        stretch.until = kept_.until;
    }
    while (stretch.frames.size() > capacity()) {
        stretch.until = stretch.frames.back()->time;
        stretch.frames.pop_back();
    }
    kept_ = std::move(stretch);
}

}  // namespace pvj
