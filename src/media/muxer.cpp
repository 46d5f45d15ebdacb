#include "media/muxer.hpp"

#include <array>
#include <utility>

#include "base/diagnostics.hpp"
#include "media/soundtrack.hpp"

namespace pvj::av {
namespace {

Codec makeEncoder(const char* name) {
    const AVCodec* encoder = avcodec_find_encoder_by_name(name);
    if (encoder == nullptr) throw Failure(std::string("this FFmpeg has no ") + name + " encoder");
    return Codec(avcodec_alloc_context3(encoder));
}

}  // namespace

Muxer::Muxer(AVFormatContext& container, const Recipe& recipe, ClipFormat format, std::string problem)
    : container_(container), problem_(std::move(problem)) {
    openVideo(recipe, format);
    if (format.withSound) openSound(recipe);
    check(avformat_write_header(&container, nullptr), problem_);
}

void Muxer::open(Track& track, const std::string& options) {
    if ((container_.oformat->flags & AVFMT_GLOBALHEADER) != 0) track.codec->flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
    check(avcodec_open2(track.codec.get(), nullptr, Dictionary(options).address()),
          problem_ + ": the encoder refuses this size or rate");
    track.stream = avformat_new_stream(&container_, nullptr);
    track.stream->time_base = track.codec->time_base;
    track.stream->avg_frame_rate = track.codec->framerate;
    check(avcodec_parameters_from_context(track.stream->codecpar, track.codec.get()), problem_);
}

void Muxer::openVideo(const Recipe& recipe, ClipFormat format) {
    AVCodecContext& codec = *(video_.codec = makeEncoder(recipe.video));
    codec.width = format.size.width;
    codec.height = format.size.height;
    codec.framerate = av_d2q(format.fps, 100'000);
    codec.time_base = av_inv_q(codec.framerate);
    codec.pix_fmt = recipe.pixels;
    codec.colorspace = AVCOL_SPC_BT709;
    codec.color_primaries = AVCOL_PRI_BT709;
    codec.color_trc = AVCOL_TRC_BT709;
    codec.color_range = AVCOL_RANGE_MPEG;
    codec.thread_count = 0;
    open(video_, recipe.videoOptions);
    scaler_.reset(sws_getContext(codec.width, codec.height, AV_PIX_FMT_RGBA, codec.width, codec.height, codec.pix_fmt,
                                 recipe.scaling, nullptr, nullptr, nullptr));
    sws_setColorspaceDetails(scaler_.get(), sws_getCoefficients(SWS_CS_ITU709), 1, sws_getCoefficients(SWS_CS_ITU709),
                             0, 0, 1 << 16, 1 << 16);
}

void Muxer::openSound(const Recipe& recipe) {
    AVCodecContext& codec = *(sound_.codec = makeEncoder(recipe.sound));
    codec.sample_fmt = recipe.samples;
    codec.sample_rate = kSoundtrackRate;
    codec.time_base = {1, kSoundtrackRate};
    av_channel_layout_default(&codec.ch_layout, 2);
    open(sound_, recipe.soundOptions);
    SwrContext* converter = nullptr;
    check(swr_alloc_set_opts2(&converter, &codec.ch_layout, codec.sample_fmt, kSoundtrackRate, &codec.ch_layout,
                              AV_SAMPLE_FMT_FLT, kSoundtrackRate, 0, nullptr),
          problem_);
    sampleConverter_.reset(converter);
    check(swr_init(converter), problem_);
}

Frame Muxer::convert(const std::uint8_t* pixels) {
    const AVCodecContext& codec = *video_.codec;
    Frame frame(av_frame_alloc());
    frame->format = codec.pix_fmt;
    frame->width = codec.width;
    frame->height = codec.height;
    frame->colorspace = codec.colorspace;
    frame->color_primaries = codec.color_primaries;
    frame->color_trc = codec.color_trc;
    frame->color_range = codec.color_range;
    check(av_frame_get_buffer(frame.get(), 0), problem_);
    const std::array<const std::uint8_t*, 4> planes{pixels};
    const std::array<int, 4> strides{codec.width * 4};
    sws_scale(scaler_.get(), planes.data(), strides.data(), 0, codec.height, frame->data, frame->linesize);
    return frame;
}

void Muxer::addFrame(AVFrame& converted, std::int64_t number) {
    converted.pts = number;
    encode(video_, &converted);
}

void Muxer::addSound(std::span<const float> samples) {
    waitingSound_.insert(waitingSound_.end(), samples.begin(), samples.end());
    encodeSound(false);
}

/// Encoders take whole blocks, except at the end.
void Muxer::encodeSound(bool isEnd) {
    const auto block = static_cast<std::size_t>(sound_.codec->frame_size > 0 ? sound_.codec->frame_size : 1024);
    while (waitingSound_.size() >= (isEnd ? 1 : 2 * block)) {
        const std::size_t count = std::min(block, waitingSound_.size() / 2);
        const Frame frame(av_frame_alloc());
        frame->format = sound_.codec->sample_fmt;
        frame->nb_samples = static_cast<int>(count);
        av_channel_layout_default(&frame->ch_layout, 2);
        check(av_frame_get_buffer(frame.get(), 0), problem_);
        const auto* interleaved = reinterpret_cast<const std::uint8_t*>(waitingSound_.data());
        check(swr_convert(sampleConverter_.get(), frame->data, frame->nb_samples, &interleaved, frame->nb_samples),
              problem_);
        frame->pts = std::exchange(soundWritten_, soundWritten_ + frame->nb_samples);
        waitingSound_.erase(waitingSound_.begin(), waitingSound_.begin() + static_cast<std::ptrdiff_t>(2 * count));
        encode(sound_, frame.get());
    }
}

void Muxer::finish() {
    encode(video_, nullptr);
    if (sound_.codec) {
        encodeSound(true);
        encode(sound_, nullptr);
    }
    check(av_write_trailer(&container_), problem_);
}

/// Null flushes.
void Muxer::encode(Track& track, const AVFrame* frame) {
    check(avcodec_send_frame(track.codec.get(), frame), problem_);
    const Packet packet(av_packet_alloc());
    for (int result = 0; (result = avcodec_receive_packet(track.codec.get(), packet.get())) != AVERROR(EAGAIN) &&
                         result != AVERROR_EOF;) {
        check(result, problem_);
        if (&track == &video_) packet->duration = 1;
        av_packet_rescale_ts(packet.get(), track.codec->time_base, track.stream->time_base);
        packet->stream_index = track.stream->index;
        check(av_interleaved_write_frame(&container_, packet.get()), problem_);
    }
}

}  // namespace pvj::av
