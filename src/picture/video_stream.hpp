#pragma once

#include <string>

#include "picture/video_frame.hpp"

namespace pvj {

/// The part of a clip that plays, round and round. All are in seconds. A camera has all three at 0.
///
/// Time in a clip counts on through its laps, and each lap counts for the whole duration: 1.5 s into the third lap of a
/// clip of 10 s is 21.5. Playing skips what lies outside the span.
struct ClipSpan {
    double from = 0;
    double to = 0;
    double duration = 0;

    /// Stamps are rounded, in some containers to a millisecond. A frame shows from this long before its stamp.
    static constexpr double kStampSlack = 0.0011;

    double lapAt(double time) const { return duration > 0 ? std::floor((time + kStampSlack) / duration) : 0; }
    /// How long it takes to play from one time to another.
    double secondsBetween(double earlier, double later) const {
        return later - earlier - (lapAt(later) - lapAt(earlier)) * (duration - (to - from));
    }
    bool operator==(const ClipSpan&) const = default;
};

/// A clip or a camera, decoding ahead on a thread of its own. One thread at a time may ask.
class VideoStream {
public:
    virtual ~VideoStream() = default;
    /// The frame that shows at `time`. Unless `wait`, it returns at once with the best there is, which may be none.
    virtual std::shared_ptr<const VideoFrame> frameAt(double time, const ClipSpan& span, bool wait) = 0;
    /// Why it has stopped for good; empty while it has not.
    virtual std::string failure() const = 0;
};

}  // namespace pvj
