#pragma once

#include <string>

#include "picture/clip_decoding.hpp"
#include "picture/clip_span.hpp"
#include "picture/video_frame.hpp"

namespace pvj {

/// How much of the machine one stream may use.
struct StreamAllowance {
    static constexpr std::size_t kUsualFramesAhead = 6;
    static constexpr std::size_t kMostBackwardBytes = std::size_t{512} << 20U;

    bool hasOneThread = false;  ///< Otherwise its decoder has up to four more. It counts only before the first frame.
    std::size_t framesAhead = kUsualFramesAhead;     ///< At least 2.
    std::size_t backwardBytes = kMostBackwardBytes;  ///< For the decoded frames of a clip that goes backwards.
    /// After a jump, the frames between the key frame and the wanted one are given too, for want of a better one.
    bool showsFramesOnTheWay = false;
    /// The stream then moves to a graphics card's decoder as it plays, and back when this ends.
    bool mayUseHardware = false;
};

/// A clip or a camera, decoding ahead on a thread of its own. One thread at a time may ask.
class VideoStream {
public:
    virtual ~VideoStream() = default;
    /// The frame that shows at `time`. Unless `wait`, it returns at once with the best there is, which may be none.
    virtual std::shared_ptr<const VideoFrame> frameAt(double time, const ClipSpan& span, bool wait) = 0;
    /// Why it has stopped for good; empty while it has not.
    virtual std::string failure() const = 0;
    /// A live source holds one frame, and has no use for this.
    virtual void allow(const StreamAllowance& /*allowance*/) {}
    /// Whether the frame after the one last asked for has been decoded. If not, the decoder is not keeping up.
    virtual bool isAhead() const { return true; }
    /// What the performer could do to make it play better; empty while all is well.
    virtual std::string advice() const { return ""; }
    virtual HardwareUse hardwareUse() const { return {}; }
};

}  // namespace pvj
