#include "media/clips/threaded_stream.hpp"

#include <utility>

#include "base/diagnostics.hpp"
#include "base/system/system.hpp"
#include "media/clips/heavy_clip.hpp"

namespace pvj {
namespace {

/// Further behind than this, it is quicker to jump than to decode everything on the way.
constexpr double kCatchUpSeconds = 1.5;

}  // namespace

ThreadedStream::ThreadedStream(SourceSpec source, Opener open) : source_(std::move(source)), isLive_(source_.isLive()) {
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

/// Whether the clip now goes another way than the frames that have been decoded.
bool ThreadedStream::hasTurned(double time, const ClipSpan& span) const {
    const double lap = span.lapAt(time);
    return span.laps != span_.laps && (span.goesBackwards(lap) != span_.goesBackwards(lap) || lap != decodersLap_);
}

/// Whether the frames that have been decoded, or are about to be, do not lead to that moment.
bool ThreadedStream::hasGoneAstray(double time, const ClipSpan& span) const {
    if (!wanted_ || hasTurned(time, span)) return true;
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
    onTheWay_.reset();
}

void ThreadedStream::dropPassed() {
    const double now = wanted_.value_or(0) + ClipSpan::kStampSlack;
    while (frames_.size() > 1 && (isLive_ || frames_[1]->time <= now)) frames_.pop_front();
}

std::shared_ptr<const VideoFrame> ThreadedStream::frameAt(double time, const ClipSpan& span, bool wait) {
    std::unique_lock lock(mutex_);
    const bool jumps = !isLive_ && hasGoneAstray(time, span);
    // A decoder that is too slow is always behind, and would show nothing if its frames went with every jump.
    const bool goesOn = wanted_ && !hasTurned(time, span) &&
                        std::abs(span.secondsBetween(*wanted_, time)) < kCatchUpSeconds && time >= *wanted_;
    wanted_ = time;
    span_ = span;
    dropPassed();
    std::shared_ptr<const VideoFrame> best = frames_.empty() || (jumps && !goesOn) ? nullptr : frames_.front();
    if (jumps) requestJump();
    changed_.notify_all();
    if (!wait) return best || !allowance_.showsFramesOnTheWay ? best : onTheWay_;

    // The frame is certain once the one after it is there.
    changed_.wait(lock, [this] { return !failure_.empty() || frames_.size() > (isLive_ ? 0U : 1U); });
    return frames_.empty() ? nullptr : frames_.front();
}

std::string ThreadedStream::failure() const {
    const std::scoped_lock lock(mutex_);
    return failure_;
}

void ThreadedStream::allow(const StreamAllowance& allowance) {
    const std::scoped_lock lock(mutex_);
    allowance_ = allowance;
}

bool ThreadedStream::isAhead() const {
    const std::scoped_lock lock(mutex_);
    return isLive_ || frames_.size() > 1;
}

std::string ThreadedStream::advice() const {
    const std::scoped_lock lock(mutex_);
    return advice_;
}

HardwareUse ThreadedStream::hardwareUse() const {
    const std::scoped_lock lock(mutex_);
    return hardwareUse_;
}

void ThreadedStream::run(const Opener& open) {
    // The decoder's threads inherit the low priority.
    lowerThreadPriority();
    try {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [this] { return isLive_ || closing_ || wanted_; });
        if (closing_) return;
        const StreamAllowance allowance = allowance_;
        lock.unlock();
        if (isLive_) return playLive(*open(allowance));
        ClipLoop clip(open(allowance));
        playClip(clip);
    } catch (const std::exception& error) {
        const std::scoped_lock lock(mutex_);
        failure_ = error.what();
        changed_.notify_all();
    }
}

void ThreadedStream::playClip(ClipLoop& clip) {
    BackwardReader& backwards = clip.backwards();
    const auto hasRoom = [&] {
        backwards.setMemory(allowance_.backwardBytes);
        const std::size_t forChunks = span_.laps == ClipSpan::Laps::Forwards ? 0 : backwards.framesToHoldReady(span_);
        return frames_.size() < std::max(allowance_.framesAhead, forChunks);
    };
    for (;;) {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [&] { return closing_ || hasRoom(); });
        if (closing_) return;
        const bool jumps = std::exchange(mustJump_, false);
        const double time = wanted_.value_or(0);
        const ClipSpan span = span_;
        clip.clip().allowHardware(allowance_.mayUseHardware);
        lock.unlock();

        if (jumps) clip.jumpTo(time, span);
        const double lapBefore = clip.lap();
        const ClipLoop::Frames decoded = clip.decodeOne(span, time);

        lock.lock();
        if (!backwards.isJerky()) {
            advice_.clear();
        } else if (advice_.empty() && !decoded.empty()) {
            advice_ = adviceForBackwards(source_.name, clip.clip().facts(), *decoded.front());
        }
        decodersLap_ = clip.lap();
        hardwareUse_ = clip.clip().hardwareUse();
        // It has turned round at the end of a span that has changed meanwhile.
        if (span != span_ && clip.lap() != lapBefore) requestJump();
        if (mustJump_) continue;
        frames_.insert(frames_.end(), decoded.begin(), decoded.end());
        onTheWay_ = frames_.empty() ? clip.frameOnTheWay(span) : nullptr;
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
