#pragma once

#include "media/ffmpeg.hpp"
#include "picture/video_frame.hpp"

namespace pvj {

/// Hands FFmpeg's frames on in a layout that the shader takes: planes of Y, U, V and alpha, NV12, P010 or RGBA. Most
/// are in one already, and are not copied. Colours are never converted here.
class FramePlanes {
public:
    /// `color` is the frame's own coding. Throws Failure.
    std::shared_ptr<VideoFrame> take(av::Frame decoded, const ColorCoding& color);

private:
    av::Frame repack(const AVFrame& frame, AVPixelFormat format, bool fullRange);

    av::Scaler scaler_;
};

}  // namespace pvj
