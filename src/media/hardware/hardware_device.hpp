#pragma once

#include "media/ffmpeg.hpp"

namespace pvj::av {

/// A graphics card's video decoders, through FFmpeg. Any thread may use it once it is made.
class HardwareDevice {
public:
    /// Opens NVDEC, or else VA-API, which may take a second. Throws Failure if there is neither.
    HardwareDevice();

    const std::string& name() const { return name_; }
    /// Throws Failure if FFmpeg cannot hand that stream's codec to this kind of device.
    const AVCodec& decoderFor(const AVStream& stream) const;
    /// Before the decoder is opened. The decoder then fails where it would otherwise change to software.
    void attachTo(AVCodecContext& decoder) const;

private:
    std::unique_ptr<AVBufferRef, Deleter<AVBufferRef, av_buffer_unref>> device_;
    std::string name_;
};

/// Copies a device's frames into memory. It uses the memory of frames that have gone again, since fresh pages for a
/// large frame cost as much as the copy.
class FrameDownloader {
public:
    /// Throws Failure.
    Frame download(const AVFrame& onDevice);

private:
    std::unique_ptr<AVBufferPool, Deleter<AVBufferPool, av_buffer_pool_uninit>> pool_;
    int frameBytes_ = 0;
};

}  // namespace pvj::av
