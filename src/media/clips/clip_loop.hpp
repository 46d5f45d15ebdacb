#pragma once

#include "media/clips/backward_reader.hpp"

namespace pvj {

/// A clip's frames round and round a span, with times that count on through the laps. Every call may block and throw
/// Failure.
///
/// After a jump or a lap's end, the decoder has to start at a key frame. The frames on the way from there are dropped.
/// A lap that goes backwards gets its frames from a `BackwardReader`, and gives each the time at which it is reached.
class ClipLoop {
public:
    using Frames = std::vector<std::shared_ptr<const VideoFrame>>;

    explicit ClipLoop(std::unique_ptr<Clip> clip) : clip_(std::move(clip)), backwards_(*clip_) {}

    void jumpTo(double time, const ClipSpan& span);
    /// Decodes at most one frame, and returns those that are now known to be shown: none, one or two. Going backwards,
    /// it leaves out what is over by the time `now`.
    Frames decodeOne(const ClipSpan& span, double now);
    /// The newest frame on the way to a jump's target. Null unless there is one, and it lies within the span.
    std::shared_ptr<const VideoFrame> frameOnTheWay(const ClipSpan& span) const;
    double lap() const { return lap_; }
    Clip& clip() { return *clip_; }
    BackwardReader& backwards() { return backwards_; }

private:
    void headFor(double position, const ClipSpan& span);
    void startNextLap(const ClipSpan& span);
    Frames decodeForwards(const ClipSpan& span);
    Frames decodeBackwards(const ClipSpan& span, double now);

    std::unique_ptr<Clip> clip_;
    BackwardReader backwards_;
    double lap_ = 0;
    bool goesBackwards_ = false;              ///< In this lap.
    double target_ = 0;                       ///< Seconds into the clip.
    std::shared_ptr<const VideoFrame> held_;  ///< The latest frame that is not after the target.
    bool hasDecoded_ = false;                 ///< Since the last seek.
};

}  // namespace pvj
