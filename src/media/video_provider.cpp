#include "media/video_provider.hpp"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <optional>
#include <thread>
#include <utility>

#include "base/system.hpp"
#include "media/clip_reader.hpp"

namespace pvj {
namespace {

constexpr std::size_t kFramesAhead = 6;
constexpr unsigned kMaxDecoderThreads = 4;
/// Further behind than this, it is quicker to jump than to decode everything on the way.
constexpr double kCatchUpSeconds = 1.5;
/// Time stamps are rounded, in some containers to a millisecond.
constexpr double kStampSlack = 0.0011;

/// Decodes a few frames ahead of the moment last asked for. When that moment jumps, it seeks to the key frame before
/// and decodes up to it, which is called landing here. A live source only ever keeps its newest frame.
class ThreadedStream : public VideoStream {
public:
    ThreadedStream(SourceSpec source, double seconds)
        : source_(std::move(source)),
          isLive_(source_.traits().timing == Timing::Live),
          wanted_(seconds),
          jumpTo_(seconds) {
        thread_ = std::thread([this] { run(); });
    }
    ~ThreadedStream() override {
        update([this] { closing_ = true; });
        thread_.join();
    }

    std::shared_ptr<const VideoFrame> frameAt(double seconds, bool wait) override {
        std::unique_lock lock(mutex_);
        const bool wentBack = seconds < wanted_ && (frames_.empty() || seconds + kStampSlack < frames_.front()->time);
        const bool fellBehind = !landing_ && !frames_.empty() && seconds > frames_.back()->time + kCatchUpSeconds;
        if (!isLive_ && (wentBack || fellBehind)) {
            jumpTo_ = seconds;
            frames_.clear();
        }
        wanted_ = seconds;
        dropPassed();
        changed_.notify_all();
        // The frame is certain once the one after it is there.
        if (wait) changed_.wait(lock, [this] { return !failure_.empty() || frames_.size() > (isLive_ ? 0U : 1U); });
        // Frames on the way from a key frame are not shown.
        return frames_.empty() || (landing_ && !wait) ? nullptr : frames_.front();
    }

    std::string failure() const override {
        const std::scoped_lock lock(mutex_);
        return failure_;
    }

private:
    template <typename Change>
    void update(Change change) {
        const std::scoped_lock lock(mutex_);
        change();
        changed_.notify_all();
    }

    void dropPassed() {
        while (frames_.size() > 1 && (isLive_ || frames_[1]->time <= wanted_ + kStampSlack)) frames_.pop_front();
    }

    void run() {
        lowerThreadPriority();
        try {
            // The decoder's threads inherit the low priority. Each holds a frame, which would make a camera lag.
            const unsigned threads =
                isLive_ ? 1 : std::min(std::thread::hardware_concurrency() + 1, kMaxDecoderThreads);
            ClipReader reader(source_, static_cast<int>(threads));
            double landAt = 0;
            for (;;) {
                std::unique_lock lock(mutex_);
                changed_.wait(lock, [this] { return closing_ || jumpTo_ || frames_.size() < kFramesAhead; });
                if (closing_) return;
                const std::optional<double> jump = std::exchange(jumpTo_, std::nullopt);
                landing_ = landing_ || jump;
                lock.unlock();
                if (jump && !isLive_) {
                    landAt = *jump;
                    reader.seek(landAt);
                }
                std::shared_ptr<const VideoFrame> frame = reader.next();
                update([&] {
                    if (jumpTo_) return;
                    landing_ = landing_ && frame->time + kStampSlack < landAt;
                    frames_.push_back(std::move(frame));
                    dropPassed();
                });
            }
        } catch (const std::exception& error) {
            update([&] { failure_ = error.what(); });
        }
    }

    const SourceSpec source_;
    const bool isLive_;
    mutable std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<std::shared_ptr<const VideoFrame>> frames_;  ///< The first is the one that shows.
    double wanted_;
    std::optional<double> jumpTo_;
    bool landing_ = true, closing_ = false;
    std::string failure_;
    std::thread thread_;
};

}  // namespace

Picture VideoProvider::decode(const SourceSpec& source, std::size_t maxPixels) const {
    return ClipReader(source, 1).poster(maxPixels);
}

double VideoProvider::probe(const SourceSpec& source) const {
    return ClipReader(source, 1).aspect();
}

std::unique_ptr<VideoStream> VideoProvider::play(const SourceSpec& source, double seconds) const {
    return std::make_unique<ThreadedStream>(source, seconds);
}

}  // namespace pvj
