#include "media/decoder.hpp"

#include <fmt/core.h>

#include <array>

#include "base/diagnostics.hpp"
#include "media/limits.hpp"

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

Decoder::Decoder(const Demuxer& demuxer, int threads) {
    const AVStream& stream = demuxer.stream();
    const AVCodec& decoder = decoderFor(stream);
    codec_.reset(avcodec_alloc_context3(&decoder));
    check(avcodec_parameters_to_context(codec_.get(), stream.codecpar), "it is damaged");
    // A decoder pads its frames, so this is only a guard against a stream that grows on the way.
    codec_->max_pixels = static_cast<std::int64_t>(demuxer.isStill() ? kMaxImagePixels : 2 * kMaxVideoSize.area());
    // Otherwise a stream's own crop keeps up to 63 columns too many on the left.
    codec_->flags |= AV_CODEC_FLAG_UNALIGNED;
    codec_->thread_count = threads;
    codec_->pkt_timebase = stream.time_base;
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
        if (received >= 0) return frame;
        // A damaged packet costs its own frame and no more. No packet asks for the frames that are held back.
        const Packet packet = demuxer.next();
        if (avcodec_send_packet(codec_.get(), packet.get()) == AVERROR_EOF) return nullptr;
    }
}

Frame Decoder::alone(const AVPacket& packet) {
    Frame frame(av_frame_alloc());
    avcodec_send_packet(codec_.get(), &packet);
    avcodec_send_packet(codec_.get(), nullptr);
    if (avcodec_receive_frame(codec_.get(), frame.get()) < 0) frame.reset();
    flush();
    return frame;
}

}  // namespace pvj::av
