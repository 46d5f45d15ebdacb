#include "media/ffmpeg.hpp"

#include <array>
#include <filesystem>
#include <mutex>

#include "base/diagnostics.hpp"
#include "base/time.hpp"

extern "C" {
#include <libavdevice/avdevice.h>
}

namespace pvj::av {
namespace {

constexpr std::int64_t kMaxVideoPixels = 8192 * 4320;

/// FFmpeg's own VP9 decoder ignores the alpha that WebM keeps beside the picture.
const AVCodec* decoderFor(const AVStream& stream) {
    const bool hasSideAlpha = stream.codecpar->codec_id == AV_CODEC_ID_VP9 &&
                              av_dict_get(stream.metadata, "alpha_mode", nullptr, 0) != nullptr;
    const AVCodec* special = hasSideAlpha ? avcodec_find_decoder_by_name("libvpx-vp9") : nullptr;
    return special != nullptr ? special : avcodec_find_decoder(stream.codecpar->codec_id);
}

using Options = std::initializer_list<std::pair<const char*, const char*>>;

/// Returns FFmpeg's result. On failure `opened` is null.
int openInput(AVFormatContext*& opened, const std::string& url, const AVInputFormat* format, Options options) {
    AVDictionary* dictionary = nullptr;
    for (const auto& [key, value] : options) av_dict_set(&dictionary, key, value, 0);
    const int result = avformat_open_input(&opened, url.c_str(), format, &dictionary);
    av_dict_free(&dictionary);
    return result;
}

AVFormatContext* openFile(const std::string& path) {
    if (std::error_code error; !std::filesystem::is_regular_file(path, error))
        throw Failure(error ? error.message() : "it is not a file");
    AVFormatContext* opened = nullptr;
    check(openInput(opened, "file:" + path, nullptr,
                    {{"protocol_whitelist", "file"},
                     {"format_whitelist", "mov,matroska,avi,gif,mpeg,mpegts,ogg,flv,wav,w64,aiff,flac,mp3,aac"}}),
          "it is damaged, or not in a known format");
    return opened;
}

// Left to itself, FFmpeg takes raw frames, of which USB 2 carries only small ones or a few a second. So MJPEG is asked
// for first, and the driver gives the nearest size that it has.
AVFormatContext* openCamera(const std::string& path) {
    AVFormatContext* opened = nullptr;
    const auto open = [&](Options options) {
        opened = avformat_alloc_context();
        opened->flags |= AVFMT_FLAG_NONBLOCK;
        return openInput(opened, path, av_find_input_format("v4l2"), options);
    };
    if (open({{"input_format", "mjpeg"}, {"video_size", "1920x1080"}, {"framerate", "30"}}) < 0)
        check(open({}), "the camera cannot be opened");
    return opened;
}

}  // namespace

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

int check(int result, const std::string& what) {
    if (result >= 0) return result;
    std::array<char, AV_ERROR_MAX_STRING_SIZE> words{};
    av_strerror(result, words.data(), words.size());
    throw Failure(what + " (" + words.data() + ")");
}

Decoder::Decoder(const SourceSpec& source, AVMediaType kind, int threads)
    : isCamera_(source.kind == SourceKind::Camera) {
    start();
    AVFormatContext* opened = isCamera_ ? openCamera(source.name) : openFile(source.name);
    container_.reset(opened);
    // A camera's driver has told all that is needed.
    if (!isCamera_) check(avformat_find_stream_info(opened, nullptr), "it is damaged");
    index_ = check(av_find_best_stream(opened, kind, -1, -1, nullptr, 0),
                   std::string("it has no ") + av_get_media_type_string(kind));

    const AVCodec* decoder = decoderFor(stream());
    if (decoder == nullptr) throw Failure("its codec is not known");
    codec_.reset(avcodec_alloc_context3(decoder));
    check(avcodec_parameters_to_context(codec_.get(), stream().codecpar), "it is damaged");
    if (std::int64_t{codec_->width} * codec_->height > kMaxVideoPixels ||
        std::max(codec_->width, codec_->height) > 8192)
        throw Failure("it is larger than the limit of 8192x4320");
    codec_->max_pixels = 2 * kMaxVideoPixels;
    codec_->thread_count = threads;
    codec_->pkt_timebase = stream().time_base;
    check(avcodec_open2(codec_.get(), decoder, nullptr), "its decoder does not start");
}

int Decoder::readPacket(AVPacket& packet) {
    constexpr double kStalledSeconds = 3;
    constexpr double kAskSeconds = 0.002;
    const double deadline = steadySeconds() + kStalledSeconds;
    for (;; sleepSeconds(kAskSeconds)) {
        const int result = av_read_frame(container_.get(), &packet);
        if (!isCamera_ || result != AVERROR(EAGAIN)) return result;
        if (steadySeconds() > deadline) throw Failure("the camera gives no pictures");
    }
}

Frame Decoder::next() {
    Frame frame(av_frame_alloc());
    const Packet packet(av_packet_alloc());
    for (;;) {
        const int received = avcodec_receive_frame(codec_.get(), frame.get());
        if (received == AVERROR_EOF) return nullptr;
        if (received >= 0) return frame;
        // A damaged packet costs its own frame and no more.
        const int read = readPacket(*packet);
        if (read != AVERROR_EOF) check(read, isCamera_ ? "the camera has gone" : "it cannot be read any more");
        if (read == AVERROR_EOF && avcodec_send_packet(codec_.get(), nullptr) == AVERROR_EOF) return nullptr;
        if (read >= 0 && packet->stream_index == index_) avcodec_send_packet(codec_.get(), packet.get());
        av_packet_unref(packet.get());
    }
}

void Decoder::seek(std::int64_t stamp) {
    if (av_seek_frame(container_.get(), index_, stamp, AVSEEK_FLAG_BACKWARD) < 0)
        check(av_seek_frame(container_.get(), index_, stamp, 0), "it cannot be rewound");
    avcodec_flush_buffers(codec_.get());
}

}  // namespace pvj::av
