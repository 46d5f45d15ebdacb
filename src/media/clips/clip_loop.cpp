#include "media/clips/clip_loop.hpp"

#include <utility>

#include "base/diagnostics.hpp"

namespace pvj {

void ClipLoop::headFor(double position, const ClipSpan& span) {
    target_ = position;
    held_.reset();
    hasDecoded_ = false;
    goesBackwards_ = span.goesBackwards(lap_);
    if (goesBackwards_) return;
    backwards_.interrupt();
    clip_->seek(position);
}

void ClipLoop::startNextLap(const ClipSpan& span) {
    ++lap_;
    headFor(span.goesBackwards(lap_) ? std::max(span.to - ClipSpan::kLastFrameLead, span.from) : span.from, span);
}

void ClipLoop::jumpTo(double time, const ClipSpan& span) {
    lap_ = span.lapAt(time);
    headFor(span.positionAt(time), span);
}

std::shared_ptr<const VideoFrame> ClipLoop::frameOnTheWay(const ClipSpan& span) const {
    return held_ && held_->time + ClipSpan::kStampSlack >= span.startOfLap(lap_) ? held_ : nullptr;
}

ClipLoop::Frames ClipLoop::decodeOne(const ClipSpan& span, double now) {
    return goesBackwards_ ? decodeBackwards(span, now) : decodeForwards(span);
}

ClipLoop::Frames ClipLoop::decodeBackwards(const ClipSpan& span, double now) {
    const double positionNow = span.positionAt(now);
    const bool isLate = span.lapAt(now) == lap_ && span.goesBackwards(lap_) && positionNow < target_;
    if (isLate && backwards_.leadsTo(positionNow)) target_ = positionNow;
    const std::optional<BackwardReader::Shown> shown = backwards_.stepTowards(target_, span);
    if (!shown) return {};

    // A frame is reached at its end. One slack is that of the next frame's stamp, and the other that of the new stamp.
    // So a position has the same frame whichever way the clip goes.
    const double intoLap = span.duration - ClipSpan::kLastFrameLead - shown->until + 2 * ClipSpan::kStampSlack;
    const auto frame = std::make_shared<VideoFrame>(*shown->frame);
    frame->time = std::max(intoLap, 0.0) + lap_ * span.duration;
    if (shown->from <= span.from + ClipSpan::kStampSlack) {
        startNextLap(span);
    } else {
        target_ = std::max(shown->from - 2 * ClipSpan::kStampSlack, 0.0);
    }
    return {frame};
}

ClipLoop::Frames ClipLoop::decodeForwards(const ClipSpan& span) {
    std::shared_ptr<VideoFrame> frame = clip_->next();
    if (!frame && !hasDecoded_) {
        // The damage may be only at the end. The frames before it then stand in.
        if (target_ == 0) throw Failure("none of its frames can be decoded");
        clip_->seek(target_ = 0);
        return {};
    }
    const bool isOnTheWay = frame && frame->time <= target_ + ClipSpan::kStampSlack;
    const bool endsLap = !frame || (hasDecoded_ && !isOnTheWay && frame->time + ClipSpan::kStampSlack >= span.to);
    hasDecoded_ = true;
    if (frame) backwards_.noteFrame(*frame);
    if (frame) frame->time += lap_ * span.duration;
    if (isOnTheWay) {
        held_ = std::move(frame);
        return {};
    }

    Frames frames;
    if (held_) frames.push_back(std::exchange(held_, nullptr));
    if (endsLap) {
        startNextLap(span);
    } else {
        frames.push_back(std::move(frame));
    }
    return frames;
}

}  // namespace pvj
