#include "media/decoder.hpp"

#include <fmt/core.h>

#include <array>

#include "base/diagnostics.hpp"
#include "media/limits.hpp"

extern "C" {
#include <libavutil/pixdesc.h>
}

namespace pvj::av {
namespace {

const AVCodec& decoderFor(const AVStream& stream) {
    const AVCodecParameters& parameters = *stream.codecpar;
    const AVCodec* decoder = avcodec_find_decoder(parameters.codec_id);
    if (hasSideAlpha(stream))
        decoder = avcodec_find_decoder_by_name(parameters.codec_id == AV_CODEC_ID_VP8 ? "libvpx" : "libvpx-vp9");
    if (decoder != nullptr) return *decoder;
    std::array<char, AV_FOURCC_MAX_STRING_SIZE> tag{};
    const bool hasName = parameters.codec_id != AV_CODEC_ID_NONE;
    throw Failure(fmt::format(
        "FFmpeg has no decoder for its codec, {}",
        hasName ? avcodec_get_name(parameters.codec_id) : av_fourcc_make_string(tag.data(), parameters.codec_tag)));
}

}  // namespace

bool hasSideAlpha(const AVStream& stream) {
    const AVCodecID codec = stream.codecpar->codec_id;
    return (codec == AV_CODEC_ID_VP8 || codec == AV_CODEC_ID_VP9) &&
           av_dict_get(stream.metadata, "alpha_mode", nullptr, 0) != nullptr;
}

// The standards of these four codecs fix every sample, so a card's frames can be held against software's exactly.
std::string hardwareFormatOf(const AVStream& stream, const AVFrame& first) {
    constexpr std::array kCodecs{AV_CODEC_ID_H264, AV_CODEC_ID_HEVC, AV_CODEC_ID_VP9, AV_CODEC_ID_AV1};
    constexpr std::array kPixelFormats{AV_PIX_FMT_YUV420P, AV_PIX_FMT_YUVJ420P, AV_PIX_FMT_YUV420P10LE};
    const AVCodecParameters& video = *stream.codecpar;
    const auto pixels = static_cast<AVPixelFormat>(first.format);
    if (std::ranges::count(kCodecs, video.codec_id) == 0 || std::ranges::count(kPixelFormats, pixels) == 0) return "";
    if (isInterlaced(first) || hasSideAlpha(stream)) return "";
    const char* profile = avcodec_profile_name(video.codec_id, video.profile);
    return fmt::format("{}{}{} of {} bits at {}x{}", avcodec_get_name(video.codec_id), profile != nullptr ? " " : "",
                       profile != nullptr ? profile : "", av_pix_fmt_desc_get(pixels)->comp[0].depth, first.width,
                       first.height);
}

Decoder::Decoder(const Demuxer& demuxer, Means means) {
    const AVStream& stream = demuxer.stream();
    const AVCodec& decoder = means.device != nullptr ? means.device->decoderFor(stream) : decoderFor(stream);
    codec_.reset(avcodec_alloc_context3(&decoder));
    check(avcodec_parameters_to_context(codec_.get(), stream.codecpar), "it is damaged");
    // A decoder pads its frames, so this is only a guard against a stream that grows on the way.
    codec_->max_pixels = static_cast<std::int64_t>(demuxer.isStill() ? kMaxImagePixels : 2 * kMaxVideoSize.area());
    // Otherwise a stream's own crop keeps up to 63 columns too many on the left.
    codec_->flags |= AV_CODEC_FLAG_UNALIGNED;
    codec_->thread_count = means.threads;
    codec_->pkt_timebase = stream.time_base;
    if (means.device != nullptr) {
        means.device->attachTo(*codec_);
        // HEVC's decoder would otherwise pass over a slice that the device has refused.
        codec_->err_recognition |= AV_EF_EXPLODE;
        downloader_.emplace();
    }
    if (means.splices && decoder.id == AV_CODEC_ID_H264) splicer_.emplace(*stream.codecpar);
    check(avcodec_open2(codec_.get(), &decoder, nullptr), "its decoder does not start");
}

Frame Decoder::next(Demuxer& demuxer) {
    Frame frame(av_frame_alloc());
    for (int packets = 0;; ++packets) {
        // A file comes to an end, but a camera could send rubbish all night.
        constexpr int kMostUselessPackets = 60;
        if (demuxer.isCamera() && packets > kMostUselessPackets) throw Failure("the camera's pictures are damaged");
        const int received = avcodec_receive_frame(codec_.get(), frame.get());
        if (received == AVERROR_EOF) return nullptr;
        if (received >= 0) return downloader_ ? downloader_->download(*frame) : std::move(frame);
        // In software a damaged packet costs its own frame and no more. No packet asks for the frames that are held
        // back.
        const int sent =
            splicer_ ? splicer_->feed(*codec_, demuxer) : avcodec_send_packet(codec_.get(), demuxer.next().get());
        if (sent == AVERROR_EOF) return nullptr;
        if (downloader_ && (sent < 0 || received != AVERROR(EAGAIN))) throw Failure("its decoder turns this clip down");
    }
}

void Decoder::flush() {
    if (splicer_) return splicer_->restart(*codec_);
    avcodec_flush_buffers(codec_.get());
}

Frame Decoder::alone(const AVPacket& packet) {
    Frame frame(av_frame_alloc());
    avcodec_send_packet(codec_.get(), &packet);
    avcodec_send_packet(codec_.get(), nullptr);
    if (avcodec_receive_frame(codec_.get(), frame.get()) < 0) frame.reset();
    avcodec_flush_buffers(codec_.get());
    return frame;
}

}  // namespace pvj::av
