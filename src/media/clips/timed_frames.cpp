#include "media/clips/timed_frames.hpp"

#include <utility>

#include "base/diagnostics.hpp"
#include "media/clips/clip_length.hpp"
#include "picture/video_stream.hpp"

namespace pvj {

// Time counts from the first frame that comes out of the decoder, and not from the container's start. A recording may
// begin with frames that cannot be decoded. In an AVI, each frame comes out with the stamp of a later packet.
TimedFrames::TimedFrames(av::Demuxer demuxer, av::Decoder::Means means)
    : demuxer_(std::move(demuxer)), decoder_(demuxer_, means), lastStep_(demuxer_.frameSeconds()) {
    std::optional<ClipLength> length;
    if (!demuxer_.isCamera() && !demuxer_.isStill()) length.emplace(demuxer_);
    // One thread is how a clip is opened for its first picture, which a launch waits for.
    if (length && means.threads == 1 && means.device == nullptr) waiting_ = firstFrameAlone();
    repeatsFirst_ = waiting_ != nullptr;
    if (!waiting_) waiting_ = decoder_.next(demuxer_);
    if (!waiting_)
        throw Failure(demuxer_.isStill() ? "the picture is damaged or cut short" : "none of its frames can be decoded");
    startSeconds_ = stampedTime(*waiting_).value_or(0);
    if (length) duration_ = length->from(startSeconds_);
}

av::Frame TimedFrames::firstFrameAlone() {
    const AVStream& stream = demuxer_.stream();
    if (!demuxer_.listsEveryFrame() || stream.codecpar->video_delay == 0) return nullptr;
    const av::Packet packet = demuxer_.next();
    demuxer_.rewind();
    const bool isShownFirst = packet && packet->flags == AV_PKT_FLAG_KEY && packet->pts == stream.start_time;
    return isShownFirst ? decoder_.alone(*packet) : nullptr;
}

std::optional<double> TimedFrames::stampedTime(const AVFrame& frame) const {
    constexpr Range kPossible{-1e12, 1e12};
    if (frame.best_effort_timestamp == AV_NOPTS_VALUE) return std::nullopt;
    return kPossible.clamp(static_cast<double>(frame.best_effort_timestamp) * demuxer_.tick() - startSeconds_);
}

av::Frame TimedFrames::next() {
    if (!waiting_ && std::exchange(repeatsFirst_, false)) decoder_.next(demuxer_);
    av::Frame frame = waiting_ ? std::move(waiting_) : decoder_.next(demuxer_);
    if (!frame) return nullptr;
    isAtStart_ = false;
    // A frame with no stamp, or with one out of order, keeps the pace of those before it.
    const std::optional<double> stamped = stampedTime(*frame);
    double time = stamped.value_or(0);
    if (lastTime_ && (!stamped || time <= *lastTime_)) time = *lastTime_ + lastStep_;
    if (lastTime_) lastStep_ = std::min(time - *lastTime_, 2 * demuxer_.frameSeconds());
    lastTime_ = time;
    frame->pts = std::llround(time * AV_TIME_BASE);
    return frame;
}

void TimedFrames::rewind() {
    if (isAtStart_) return;
    demuxer_.rewind();
    decoder_.flush();
    waiting_.reset();
    isAtStart_ = true;
    repeatsFirst_ = false;
}

bool TimedFrames::seekFrom(double earlier, double seconds) {
    repeatsFirst_ = false;
    isAtStart_ = false;
    demuxer_.seek(floorToInt(std::clamp((startSeconds_ + earlier) / demuxer_.tick(), -1e18, 1e18)));
    decoder_.flush();
    // B-frames that come out before the key frame lean on one that was never read. Without a stamp, a frame's place is
    // not known.
    do {
        waiting_ = decoder_.next(demuxer_);
    } while (waiting_ && (waiting_->pict_type == AV_PICTURE_TYPE_B || !stampedTime(*waiting_)));
    return waiting_ && stampedTime(*waiting_) <= seconds + ClipSpan::kStampSlack;
}

// Containers seek by the time of decoding, or have no index at all, so the key frame that they find may come too late.
// Each further try starts twice as far back, and the last one at the very start.
void TimedFrames::seek(double seconds) {
    constexpr double kFirstStepBack = 0.25;
    lastTime_.reset();
    double back = 0;
    while (back < seconds) {
        if (seekFrom(seconds - back, seconds)) return;
        back = std::max(2 * back, kFirstStepBack);
    }
    rewind();
}

}  // namespace pvj
