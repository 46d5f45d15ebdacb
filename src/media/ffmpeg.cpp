#include "media/ffmpeg.hpp"

#include <array>
#include <mutex>

#include "base/diagnostics.hpp"
#include "media/ffmpeg_messages.hpp"

extern "C" {
#include <libavdevice/avdevice.h>
#include <libavutil/intreadwrite.h>
}

namespace pvj::av {

const std::uint8_t* sideData(const AVStream& stream, AVPacketSideDataType kind) {
#if LIBAVCODEC_VERSION_INT >= AV_VERSION_INT(60, 31, 100)
    const AVCodecParameters& codec = *stream.codecpar;
    const AVPacketSideData* side = av_packet_side_data_get(codec.coded_side_data, codec.nb_coded_side_data, kind);
    return side != nullptr ? side->data : nullptr;
#else
    return av_stream_get_side_data(&stream, kind, nullptr);
#endif
}

const std::int32_t* displayMatrix(const AVStream& stream) {
    return reinterpret_cast<const std::int32_t*>(sideData(stream, AV_PKT_DATA_DISPLAYMATRIX));
}

std::optional<PixelBox> statedCrop([[maybe_unused]] const AVStream& stream) {
#if LIBAVFORMAT_VERSION_INT >= AV_VERSION_INT(61, 7, 100)
    const std::uint8_t* margins = sideData(stream, AV_PKT_DATA_FRAME_CROPPING);
    if (margins == nullptr) return std::nullopt;
    const auto margin = [margins](int index) {
        return static_cast<int>(std::min(AV_RL32(margins + 4 * index), 65536U));
    };
    const int top = margin(0), bottom = margin(1), left = margin(2), right = margin(3);
    const Size frame{stream.codecpar->width, stream.codecpar->height};
    return PixelBox{.left = left, .top = top, .size = {frame.width - left - right, frame.height - top - bottom}}.cutTo(
        frame);
#else
    return std::nullopt;
#endif
}

void start() {
    static std::once_flag started;
    std::call_once(started, [] {
        av_log_set_level(AV_LOG_QUIET);
        av_log_set_callback(MessageListener::dispatch);
        avdevice_register_all();
    });
}

void closeContainer(AVFormatContext** container) {
    avio_closep(&(*container)->pb);
    avformat_free_context(*container);
}

Container makeContainer(const char* format) {
    start();
    AVFormatContext* container = nullptr;
    check(avformat_alloc_output_context2(&container, nullptr, format, nullptr),
          std::string("this FFmpeg cannot write ") + format);
    return Container(container);
}

int check(int result, const std::string& what) {
    if (result >= 0) return result;
    std::array<char, AV_ERROR_MAX_STRING_SIZE> words{};
    av_strerror(result, words.data(), words.size());
    throw Failure(what + " (" + words.data() + ")");
}

bool isInterlaced(const AVFrame& frame) {
#ifdef AV_FRAME_FLAG_INTERLACED
    return (frame.flags & AV_FRAME_FLAG_INTERLACED) != 0;
#else
    return frame.interlaced_frame != 0;
#endif
}

}  // namespace pvj::av
