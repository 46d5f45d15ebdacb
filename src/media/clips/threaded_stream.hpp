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
    using Opener = std::function<std::unique_ptr<Clip>(const StreamAllowance&)>;

    /// `open` runs on the stream's own thread: for a live source at once, and for a clip when a frame is first asked
    /// for.
    ThreadedStream(SourceSpec source, Opener open);
    ~ThreadedStream() override;

    std::shared_ptr<const VideoFrame> frameAt(double time, const ClipSpan& span, bool wait) override;
    std::string failure() const override;
    void allow(const StreamAllowance& allowance) override;
    bool isAhead() const override;
    std::string advice() const override;
    HardwareUse hardwareUse() const override;

private:
    // These four need the lock.
    bool hasTurned(double time, const ClipSpan& span) const;
    bool hasGoneAstray(double time, const ClipSpan& span) const;
    void requestJump();
    void dropPassed();

    // These run on the stream's thread.
    void run(const Opener& open);
    void playClip(ClipLoop& clip);
    void playLive(Clip& camera);

    const SourceSpec source_;
    const bool isLive_;
    mutable std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<std::shared_ptr<const VideoFrame>> frames_;  ///< The first is the one that shows.
    std::shared_ptr<const VideoFrame> onTheWay_;            ///< After a jump, until there are frames.
    std::optional<double> wanted_;                          ///< Unset until the first frame is asked for.
    ClipSpan span_;
    StreamAllowance allowance_;
    double decodersLap_ = 0;
    bool mustJump_ = false;
    bool closing_ = false;
    std::string failure_;
    std::string advice_;
    HardwareUse hardwareUse_;
    std::thread thread_;
};

}  // namespace pvj
