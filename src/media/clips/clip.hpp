#pragma once

#include <string>

#include "picture/clip_decoding.hpp"
#include "picture/source_spec.hpp"
#include "picture/video_frame.hpp"

namespace pvj {

namespace av {
class HardwareDevice;
}

struct ClipFacts {
    double aspect = 1;    ///< Upright, with non-square pixels allowed for.
    double duration = 0;  ///< In seconds. 0 for a camera, and for a still that FFmpeg reads.
    double framesASecond = 0;
    std::string codec{};  ///< As FFmpeg names it.
    bool isInterlaced = false;
    bool isIntraOnly = false;  ///< Every frame can be decoded by itself.
    bool hasSideAlpha = false;
    Size storedSize{};
    std::optional<PixelBox> crop{};    ///< The part of that which is shown. The frames are cropped already.
    std::vector<std::string> flaws{};  ///< What will be wrong in the picture, in words for the performer.
    /// All that a graphics card's decoder may depend on, such as "h264 High at 1920x1080". Empty for a clip that stays
    /// with the processor.
    std::string hardwareFormat{};
};

/// A clip's frames from its first to its last, or a camera's as they come. Every call may block and throw Failure.
class Clip {
public:
    virtual ~Clip() = default;

    virtual const ClipFacts& facts() const = 0;
    /// Its time counts from the first frame. Null at the end.
    virtual std::shared_ptr<VideoFrame> next() = 0;
    /// `next` then starts with the frame that shows at that time, or with an earlier one.
    virtual void seek(double seconds) = 0;
    /// A clip that can change its decoder as it plays does so within the next second or so.
    virtual void allowHardware(bool /*isAllowed*/) {}
    virtual HardwareUse hardwareUse() const { return {}; }
};

/// Chooses the reader by the file's content. Throws Failure with the cause.
std::unique_ptr<Clip> openClip(const SourceSpec& source, int threads);
/// For a file that has a `hardwareFormat`. The clip throws Failure at any error, where software would go on.
std::unique_ptr<Clip> openClipOn(const av::HardwareDevice& device, const SourceSpec& source);

}  // namespace pvj
