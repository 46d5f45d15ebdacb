#pragma once

#include "media/decoder.hpp"

namespace pvj {

/// FFmpeg's decoded frames in the order of showing, with times that can be trusted whatever the container. A frame's
/// `pts` is in microseconds since the first frame. Every call may block and throw Failure.
class TimedFrames {
public:
    /// Decodes the first frame, and finds the clip's length.
    TimedFrames(av::Demuxer demuxer, av::Decoder::Means means);

    const av::Demuxer& demuxer() const { return demuxer_; }
    /// 0 for a camera or a still.
    double duration() const { return duration_; }
    /// The frame that `next` will give. Only before any other call.
    const AVFrame& first() const { return *waiting_; }

    /// Null at the end.
    av::Frame next();
    /// `next` then starts with the frame that shows at that time, or with an earlier one.
    void seek(double seconds);

private:
    /// Null for a clip whose first frame cannot be had sooner than in the usual way.
    av::Frame firstFrameAlone();
    void rewind();
    /// Returns whether it found a frame that is not later than `seconds`.
    bool seekFrom(double earlier, double seconds);
    std::optional<double> stampedTime(const AVFrame& frame) const;

    av::Demuxer demuxer_;
    av::Decoder decoder_;
    av::Frame waiting_;        ///< Decoded, and not yet given out.
    double startSeconds_ = 0;  ///< The first frame's time on the container's clock.
    double duration_ = 0;
    std::optional<double> lastTime_;  ///< Of the frame before, unless there has been a seek since.
    double lastStep_;
    bool isAtStart_ = true;
    bool repeatsFirst_ = false;  ///< The first frame was decoded alone, so the decoder is going to give it again.
};

}  // namespace pvj
