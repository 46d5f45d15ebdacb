#pragma once

#include "media/clips/clip.hpp"
#include "picture/video_stream.hpp"

namespace pvj {

/// A clip's frames round and round a span, with times that count on through the laps. Every call may block and throw
/// Failure.
///
/// After a jump or a lap's end, the decoder has to start at a key frame. The frames on the way from there are dropped.
class ClipLoop {
public:
    using Frames = std::vector<std::shared_ptr<const VideoFrame>>;

    explicit ClipLoop(std::unique_ptr<Clip> clip) : clip_(std::move(clip)) {}

    void jumpTo(double time, const ClipSpan& span);
    /// Decodes one frame, and returns those that are now known to be shown: none, one or two.
    Frames decodeOne(const ClipSpan& span);
    double lap() const { return lap_; }

private:
    void headFor(double seconds);

    std::unique_ptr<Clip> clip_;
    double lap_ = 0;
    double target_ = 0;                       ///< Seconds into the clip.
    std::shared_ptr<const VideoFrame> held_;  ///< The latest frame that is not after the target.
    bool hasDecoded_ = false;                 ///< Since the last seek.
};

}  // namespace pvj
