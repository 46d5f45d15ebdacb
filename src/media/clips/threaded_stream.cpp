#include "media/clips/threaded_stream.hpp"

#include <utility>

#include "base/diagnostics.hpp"
#include "base/system/system.hpp"

namespace pvj {
namespace {

constexpr std::size_t kFramesAhead = 6;
/// Further behind than this, it is quicker to jump than to decode everything on the way.
constexpr double kCatchUpSeconds = 1.5;

}  // namespace

ThreadedStream::ThreadedStream(Opener open, bool isLive) : isLive_(isLive) {
    thread_ = std::thread([this, open = std::move(open)] { run(open); });
}

ThreadedStream::~ThreadedStream() {
    {
        const std::scoped_lock lock(mutex_);
        closing_ = true;
    }
    changed_.notify_all();
    thread_.join();
}

/// Whether the frames that have been decoded, or are about to be, do not lead to that moment.
bool ThreadedStream::hasGoneAstray(double time, const ClipSpan& span) const {
    if (!wanted_) return true;
    if (time < *wanted_ && (frames_.empty() || time + ClipSpan::kStampSlack < frames_.front()->time)) return true;
    if (span != span_ && decodersLap_ > span_.lapAt(*wanted_)) return true;
    if (frames_.empty()) return span.secondsBetween(*wanted_, time) > kCatchUpSeconds;
    // The decoder may be a lap behind, with frames left that a shorter span no longer has.
    const double newest = frames_.back()->time;
    return span.secondsBetween(newest, time) > kCatchUpSeconds || span.lapAt(time) > decodersLap_ + 1;
}

void ThreadedStream::requestJump() {
    mustJump_ = true;
    frames_.clear();
}

void ThreadedStream::dropPassed() {
    const double now = wanted_.value_or(0) + ClipSpan::kStampSlack;
    while (frames_.size() > 1 && (isLive_ || frames_[1]->time <= now)) frames_.pop_front();
}

std::shared_ptr<const VideoFrame> ThreadedStream::frameAt(double time, const ClipSpan& span, bool wait) {
    std::unique_lock lock(mutex_);
    const bool jumps = !isLive_ && hasGoneAstray(time, span);
    // A decoder that is too slow is always behind, and would show nothing if its frames went with every jump.
    const bool goesOn = wanted_ && std::abs(span.secondsBetween(*wanted_, time)) < kCatchUpSeconds && time >= *wanted_;
    wanted_ = time;
    span_ = span;
    dropPassed();
    std::shared_ptr<const VideoFrame> best = frames_.empty() || (jumps && !goesOn) ? nullptr : frames_.front();
    if (jumps) requestJump();
    changed_.notify_all();
    if (!wait) return best;

    // The frame is certain once the one after it is there.
    changed_.wait(lock, [this] { return !failure_.empty() || frames_.size() > (isLive_ ? 0U : 1U); });
    return frames_.empty() ? nullptr : frames_.front();
}

std::string ThreadedStream::failure() const {
    const std::scoped_lock lock(mutex_);
    return failure_;
}

void ThreadedStream::run(const Opener& open) {
    // The decoder's threads inherit the low priority.
    lowerThreadPriority();
    try {
        if (isLive_) return playLive(*open());
        playClip(ClipLoop(open()));
    } catch (const std::exception& error) {
        const std::scoped_lock lock(mutex_);
        failure_ = error.what();
        changed_.notify_all();
    }
}

void ThreadedStream::playClip(ClipLoop clip) {
    for (;;) {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [this] { return closing_ || (wanted_ && frames_.size() < kFramesAhead); });
        if (closing_) return;
        const bool jumps = std::exchange(mustJump_, false);
        const double time = wanted_.value_or(0);
        const ClipSpan span = span_;
        lock.unlock();

        if (jumps) clip.jumpTo(time, span);
        const double lapBefore = clip.lap();
        const ClipLoop::Frames decoded = clip.decodeOne(span);

        lock.lock();
        decodersLap_ = clip.lap();
        // It has turned round at the end of a span that has changed meanwhile.
        if (span != span_ && clip.lap() != lapBefore) requestJump();
        if (mustJump_) continue;
        frames_.insert(frames_.end(), decoded.begin(), decoded.end());
        dropPassed();
        changed_.notify_all();
    }
}

void ThreadedStream::playLive(Clip& camera) {
    for (;;) {
        const std::shared_ptr<const VideoFrame> frame = camera.next();
        if (!frame) throw Failure("the camera has gone");
        const std::scoped_lock lock(mutex_);
        if (closing_) return;
        frames_.assign(1, frame);
        changed_.notify_all();
    }
}

}  // namespace pvj
