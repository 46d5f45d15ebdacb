#include "media/clips/clip_loop.hpp"

#include <utility>

#include "base/diagnostics.hpp"

namespace pvj {

void ClipLoop::headFor(double seconds) {
    target_ = seconds;
    held_.reset();
    hasDecoded_ = false;
    clip_->seek(seconds);
}

void ClipLoop::jumpTo(double time, const ClipSpan& span) {
    lap_ = span.lapAt(time);
    headFor(std::max(time - lap_ * span.duration, 0.0));
}

ClipLoop::Frames ClipLoop::decodeOne(const ClipSpan& span) {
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
    if (frame) frame->time += lap_ * span.duration;
    if (isOnTheWay) {
        held_ = std::move(frame);
        return {};
    }

    Frames frames;
    if (held_) frames.push_back(std::exchange(held_, nullptr));
    if (endsLap) {
        ++lap_;
        headFor(span.from);
    } else {
        frames.push_back(std::move(frame));
    }
    return frames;
}

}  // namespace pvj
