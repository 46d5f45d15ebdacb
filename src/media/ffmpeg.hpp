#pragma once

#include <memory>
#include <string>

#include "picture/video_frame.hpp"

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libswresample/swresample.h>
#include <libswscale/swscale.h>
}

/// Owners of FFmpeg's objects, and all that differs between its versions.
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

void closeContainer(AVFormatContext** container);
/// For writing. It closes its file or connection too.
using Container = std::unique_ptr<AVFormatContext, Deleter<AVFormatContext, closeContainer>>;
/// By FFmpeg's name for the format. Throws Failure.
Container makeContainer(const char* format);

/// From "key=value:key=value".
class Dictionary {
public:
    explicit Dictionary(const std::string& text) { av_dict_parse_string(&options_, text.c_str(), "=", ":", 0); }
    ~Dictionary() { av_dict_free(&options_); }
    Dictionary(const Dictionary&) = delete;
    Dictionary& operator=(const Dictionary&) = delete;

    void set(const char* key, const std::string& value) { av_dict_set(&options_, key, value.c_str(), 0); }
    AVDictionary** address() { return &options_; }

private:
    AVDictionary* options_ = nullptr;
};

/// Silences FFmpeg's own messages and registers the camera input.
void start();
/// Throws Failure, with `what` and FFmpeg's words, for a negative result.
int check(int result, const std::string& what);
/// What the container says of that kind about the stream, or null.
const std::uint8_t* sideData(const AVStream& stream, AVPacketSideDataType kind);
/// Whether FFmpeg reads a container's crop, and its command line applies it.
inline constexpr bool kReadsCrops = LIBAVFORMAT_VERSION_INT >= AV_VERSION_INT(61, 7, 100);
/// The part of the frame that the container wants shown. Always nothing without `kReadsCrops`.
std::optional<PixelBox> statedCrop(const AVStream& stream);
/// How the stream is to be turned for display, or null.
const std::int32_t* displayMatrix(const AVStream& stream);
bool isInterlaced(const AVFrame& frame);

}  // namespace pvj::av
