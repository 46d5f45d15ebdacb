#include "media/ffmpeg.hpp"

#include <array>
#include <mutex>

#include "base/diagnostics.hpp"

extern "C" {
#include <libavdevice/avdevice.h>
}

namespace pvj::av {

const std::int32_t* displayMatrix(const AVStream& stream) {
#if LIBAVCODEC_VERSION_INT >= AV_VERSION_INT(60, 31, 100)
    const AVCodecParameters& codec = *stream.codecpar;
    const AVPacketSideData* side =
        av_packet_side_data_get(codec.coded_side_data, codec.nb_coded_side_data, AV_PKT_DATA_DISPLAYMATRIX);
    return side != nullptr ? reinterpret_cast<const std::int32_t*>(side->data) : nullptr;
#else
    return reinterpret_cast<const std::int32_t*>(av_stream_get_side_data(&stream, AV_PKT_DATA_DISPLAYMATRIX, nullptr));
#endif
}

void start() {
    static std::once_flag started;
    std::call_once(started, [] {
        av_log_set_level(AV_LOG_QUIET);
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
