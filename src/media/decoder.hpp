#pragma once

#include "media/demuxer.hpp"
#include "media/hardware/h264_splicer.hpp"
#include "media/hardware/hardware_device.hpp"

namespace pvj::av {

/// Whether WebM keeps an alpha beside this stream's picture. Only libvpx decodes that.
bool hasSideAlpha(const AVStream& stream);

/// See `ClipFacts::hardwareFormat`. `first` is the stream's first frame.
std::string hardwareFormatOf(const AVStream& stream, const AVFrame& first);

/// FFmpeg's decoder for a demuxer's stream. Every call may block and throw Failure.
class Decoder {
public:
    struct Means {
        int threads = 1;
        /// With a device, every error is thrown, and the frames come back into memory as NV12 or P010.
        const HardwareDevice* device = nullptr;
        /// H.264 goes through an `H264Splicer`, which is worth its cost on a device. It needs one thread.
        bool splices = false;
    };
    Decoder(const Demuxer& demuxer, Means means);

    /// Takes as many packets as it needs. Null at the end.
    Frame next(Demuxer& demuxer);
    /// The frame of a key frame's packet, without the later packets that reordering would wait for. Null if it gives
    /// none. The decoder is flushed afterwards.
    Frame alone(const AVPacket& packet);
    /// Forgets what it has read, after a seek.
    void flush();

private:
    Codec codec_;
    std::optional<H264Splicer> splicer_;
    std::optional<FrameDownloader> downloader_;  ///< Set while a device decodes.
};

}  // namespace pvj::av
