#pragma once

#include "media/clips/clip.hpp"
#include "media/clips/deinterlacer.hpp"
#include "media/clips/frame_planes.hpp"
#include "media/clips/timed_frames.hpp"

namespace pvj {

/// A clip or a camera that FFmpeg decodes.
class DecodedClip : public Clip {
public:
    DecodedClip(av::Demuxer demuxer, av::Decoder::Means means);

    const ClipFacts& facts() const override { return facts_; }
    std::shared_ptr<VideoFrame> next() override;
    void seek(double seconds) override;
    HardwareUse hardwareUse() const override { return {.device = device_}; }

private:
    av::Frame nextWholeFrame();

    TimedFrames frames_;
    std::optional<Deinterlacer> deinterlacer_;  ///< From the first interlaced frame until the next seek.
    FramePlanes planes_;
    Orientation orientation_;
    ColorCoding color_;  ///< Of the frame that was decoded last.
    ClipFacts facts_;
    std::string device_;
};

}  // namespace pvj
