#pragma once

#include <memory>
#include <string>

#include "picture/source_spec.hpp"

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libswresample/swresample.h>
#include <libswscale/swscale.h>
}

/// Owners of FFmpeg's objects, and the demuxer and decoder that video and audio share.
namespace pvj::av {

template <typename Object, void (*Free)(Object**)>
struct Deleter {
    void operator()(Object* object) const { Free(&object); }
};
using Frame = std::unique_ptr<AVFrame, Deleter<AVFrame, av_frame_free>>;
using Packet = std::unique_ptr<AVPacket, Deleter<AVPacket, av_packet_free>>;
using Codec = std::unique_ptr<AVCodecContext, Deleter<AVCodecContext, avcodec_free_context>>;

using Resampler = std::unique_ptr<SwrContext, Deleter<SwrContext, swr_free>>;

struct ScalerDeleter {
    void operator()(SwsContext* scaler) const { sws_freeContext(scaler); }
};
using Scaler = std::unique_ptr<SwsContext, ScalerDeleter>;

/// Silences FFmpeg's own messages and registers the camera input.
void start();
/// Throws Failure, with `what` and FFmpeg's words, for a negative result.
int check(int result, const std::string& what);
/// How the stream is to be turned for display, or null. FFmpeg 6.1 moved it.
const std::int32_t* displayMatrix(const AVStream& stream);

/// The first stream of one kind in a local file or device. Playlists and references to URLs are refused.
class Decoder {
public:
    /// Throws Failure.
    Decoder(const SourceSpec& source, AVMediaType kind, int threads);

    /// Null at the end. Throws Failure.
    Frame next();
    /// To the key frame at or before that time stamp.
    void seek(std::int64_t stamp);

    AVFormatContext& container() const { return *container_; }
    AVStream& stream() const { return *container_->streams[index_]; }
    bool isCamera() const { return isCamera_; }

private:
    /// Returns FFmpeg's result. Throws Failure for a camera that has stalled.
    int readPacket(AVPacket& packet);

    std::unique_ptr<AVFormatContext, Deleter<AVFormatContext, avformat_close_input>> container_;
    Codec codec_;
    int index_ = 0;
    bool isCamera_;
};

}  // namespace pvj::av
