#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

#include "media/clips/clip_loop.hpp"

namespace pvj {

/// Decodes a few frames ahead of the moment last asked for, and starts again from there when that moment jumps. A live
/// source only ever keeps its newest frame.
class ThreadedStream : public VideoStream {
public:
    using Opener = std::function<std::unique_ptr<Clip>()>;

    /// `open` runs on the stream's own thread.
    ThreadedStream(Opener open, bool isLive);
    ~ThreadedStream() override;

    std::shared_ptr<const VideoFrame> frameAt(double time, const ClipSpan& span, bool wait) override;
    std::string failure() const override;

private:
    // These three need the lock.
    bool hasGoneAstray(double time, const ClipSpan& span) const;
    void requestJump();
    void dropPassed();

    // These run on the stream's thread.
    void run(const Opener& open);
    void playClip(ClipLoop clip);
    void playLive(Clip& camera);

    const bool isLive_;
    mutable std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<std::shared_ptr<const VideoFrame>> frames_;  ///< The first is the one that shows.
    std::optional<double> wanted_;                          ///< Unset until the first frame is asked for.
    ClipSpan span_;
    double decodersLap_ = 0;
    bool mustJump_ = false;
    bool closing_ = false;
    std::string failure_;
    std::thread thread_;
};

}  // namespace pvj
