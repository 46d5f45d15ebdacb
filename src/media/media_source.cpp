#include "media/media_source.hpp"

#include <condition_variable>
#include <deque>
#include <thread>
#include <utility>

#include "base/system.hpp"
#include "base/worker.hpp"
#include "media/clip_reader.hpp"
#include "picture/media_names.hpp"

namespace pvj {
namespace {

constexpr std::size_t kFramesAhead = 6;
constexpr unsigned kMaxDecoderThreads = 4;
/// Further behind than this, it is quicker to jump than to decode everything on the way.
constexpr double kCatchUpSeconds = 1.5;
/// Time stamps are rounded, in some containers to a millisecond.
constexpr double kStampSlack = 0.0011;

class ThreadedStream : public VideoStream {
public:
    ThreadedStream(std::string path, double seconds)
        : path_(std::move(path)), isCamera_(isCamera(path_)), wanted_(seconds), jumpTo_(seconds), thread_([this] {
              run();
          }) {}
    ~ThreadedStream() override {
        update([this] { closing_ = true; });
        thread_.join();
    }

    std::shared_ptr<const VideoFrame> frameAt(double seconds, bool wait) override {
        std::unique_lock lock(mutex_);
        const bool wentBack = seconds < wanted_ && (frames_.empty() || seconds + kStampSlack < frames_.front()->time);
        const bool fellBehind = !landing_ && !frames_.empty() && seconds > frames_.back()->time + kCatchUpSeconds;
        if (!isCamera_ && (wentBack || fellBehind)) {
            jumpTo_ = seconds;
            frames_.clear();
        }
        wanted_ = seconds;
        dropPassed();
        changed_.notify_all();
        // The frame is certain once the one after it is there.
        if (wait) changed_.wait(lock, [this] { return !failure_.empty() || frames_.size() > (isCamera_ ? 0U : 1U); });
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
        while (frames_.size() > 1 && (isCamera_ || frames_[1]->time <= wanted_ + kStampSlack)) frames_.pop_front();
    }

    void run() {
        lowerThreadPriority();
        try {
            // The decoder's threads inherit the low priority. Each holds a frame, which would make a camera lag.
            const unsigned threads =
                isCamera_ ? 1 : std::min(std::thread::hardware_concurrency() + 1, kMaxDecoderThreads);
            ClipReader reader(path_, static_cast<int>(threads));
            double landAt = 0;
            for (;;) {
                std::unique_lock lock(mutex_);
                changed_.wait(lock, [this] { return closing_ || jumpTo_ || frames_.size() < kFramesAhead; });
                if (closing_) return;
                const std::optional<double> jump = std::exchange(jumpTo_, std::nullopt);
                landing_ = landing_ || jump;
                lock.unlock();
                if (jump && !isCamera_) reader.seek(landAt = *jump);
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

    const std::string path_;
    const bool isCamera_;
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

Picture MediaSource::decode(const std::string& path, std::size_t maxPixels) const {
    return isMoving(path) ? ClipReader(path, 1).poster(maxPixels) : stills_.decode(path, maxPixels);
}

double MediaSource::probe(const std::string& path) const {
    return isMoving(path) ? ClipReader(path, 1).aspect() : stills_.probe(path);
}

Revision MediaSource::revision(const std::string& path) const {
    return isCamera(path) ? 0 : revisionOf(path);
}

std::unique_ptr<VideoStream> MediaSource::play(const std::string& path, double seconds) const {
    return std::make_unique<ThreadedStream>(path, seconds);
}

}  // namespace pvj
