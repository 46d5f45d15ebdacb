#include "media/clip_writer.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <utility>

#include "base/diagnostics.hpp"
#include "base/text.hpp"
#include "media/ffmpeg.hpp"
#include "media/soundtrack.hpp"

namespace pvj {
namespace {

struct Recipe {
    std::string_view ending;
    const char *container, *video, *options, *audio;
    AVPixelFormat opaque, transparent;
    AVSampleFormat samples;
};

constexpr std::array kRecipes{Recipe{".mp4", "mp4", "libx264", "crf=16:preset=medium", "aac", AV_PIX_FMT_YUV420P,
                                     AV_PIX_FMT_YUV420P, AV_SAMPLE_FMT_FLTP},
                              Recipe{".mov", "mov", "prores_ks", "profile=4444", "pcm_s16le", AV_PIX_FMT_YUV444P10,
                                     AV_PIX_FMT_YUVA444P10, AV_SAMPLE_FMT_S16},
                              Recipe{".webm", "webm", "libvpx-vp9", "crf=20:b=0:cpu-used=3:row-mt=1", "libopus",
                                     AV_PIX_FMT_YUV420P, AV_PIX_FMT_YUVA420P, AV_SAMPLE_FMT_FLT}};

const Recipe* recipeFor(const Path& file) {
    const auto* found = std::ranges::find(kRecipes, foldCase(file.extension().string()), &Recipe::ending);
    return found == kRecipes.end() ? nullptr : found;
}

struct Track {
    av::Codec codec;
    AVStream* stream = nullptr;
    std::int64_t written = 0;
};

/// Removed unless it has been renamed.
struct PartFile {
    explicit PartFile(const Path& whole)
        : path(whole.parent_path() / ("." + whole.filename().string() + "." + std::to_string(getpid()) + ".part")) {}
    ~PartFile() {
        std::error_code ignored;
        std::filesystem::remove(path, ignored);
    }
    PartFile(const PartFile&) = delete;
    PartFile& operator=(const PartFile&) = delete;
    Path path;
};

void closeContainer(AVFormatContext** container) {
    avio_closep(&(*container)->pb);
    avformat_free_context(*container);
}

}  // namespace

class ClipWriter::Muxer {
public:
    Muxer(const Path& file, ClipFormat format)
        : file_(file), part_(file), recipe_(*recipeFor(file)), problem_("cannot write " + file.string()) {
        av::start();
        AVFormatContext* container = nullptr;
        av::check(avformat_alloc_output_context2(&container, nullptr, recipe_.container, nullptr), problem_);
        container_.reset(container);
        container->flags |= AVFMT_FLAG_BITEXACT;
        av::check(avio_open(&container->pb, ("file:" + part_.path.string()).c_str(), AVIO_FLAG_WRITE), problem_);
        openVideo(format);
        if (format.withSound) openSound();
        av::check(avformat_write_header(container, nullptr), problem_);
    }

    void addFrame(const Image& image) {
        const av::Frame frame(av_frame_alloc());
        frame->format = video_.codec->pix_fmt;
        frame->width = image.size.width;
        frame->height = image.size.height;
        frame->colorspace = AVCOL_SPC_BT709;
        frame->color_primaries = AVCOL_PRI_BT709;
        frame->color_trc = AVCOL_TRC_BT709;
        frame->color_range = AVCOL_RANGE_MPEG;
        av::check(av_frame_get_buffer(frame.get(), 0), problem_);
        const std::array<const std::uint8_t*, 4> planes{image.pixels.data()};
        const std::array<int, 4> strides{image.size.width * 4};
        sws_scale(scaler_.get(), planes.data(), strides.data(), 0, image.size.height, frame->data, frame->linesize);
        frame->pts = video_.written++;
        encode(video_, frame.get());
    }

    /// Encoders take whole blocks, except at the `end`.
    void addSound(std::span<const float> samples, bool end) {
        waiting_.insert(waiting_.end(), samples.begin(), samples.end());
        const std::size_t block =
            sound_.codec->frame_size > 0 ? static_cast<std::size_t>(sound_.codec->frame_size) : 1024;
        while (waiting_.size() >= (end ? 1 : 2 * block)) {
            const std::size_t count = std::min(block, waiting_.size() / 2);
            const av::Frame frame(av_frame_alloc());
            frame->format = recipe_.samples;
            frame->nb_samples = static_cast<int>(count);
            av_channel_layout_default(&frame->ch_layout, 2);
            av::check(av_frame_get_buffer(frame.get(), 0), problem_);
            const auto* interleaved = reinterpret_cast<const std::uint8_t*>(waiting_.data());
            av::check(
                swr_convert(sampleConverter_.get(), frame->data, frame->nb_samples, &interleaved, frame->nb_samples),
                problem_);
            frame->pts = std::exchange(sound_.written, sound_.written + frame->nb_samples);
            waiting_.erase(waiting_.begin(), waiting_.begin() + static_cast<std::ptrdiff_t>(2 * count));
            encode(sound_, frame.get());
        }
    }

    void finish() {
        encode(video_, nullptr);
        if (sound_.codec) {
            addSound({}, true);
            encode(sound_, nullptr);
        }
        av::check(av_write_trailer(container_.get()), problem_);
        av::check(avio_closep(&container_->pb), problem_);
        // A full disk may show only now, and the old file must not go before the new one is safe.
        const int descriptor = ::open(part_.path.c_str(), O_RDONLY | O_CLOEXEC);
        const int synced = fsync(descriptor) == 0 ? 0 : AVERROR(errno);
        close(descriptor);
        av::check(synced, problem_);
        std::filesystem::rename(part_.path, file_);
    }

private:
    static av::Codec makeCodec(const char* name) {
        const AVCodec* encoder = avcodec_find_encoder_by_name(name);
        if (encoder == nullptr) throw Failure(std::string("this FFmpeg has no ") + name + " encoder");
        return av::Codec(avcodec_alloc_context3(encoder));
    }

    void open(Track& track, const char* options) {
        if ((container_->oformat->flags & AVFMT_GLOBALHEADER) != 0) track.codec->flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
        AVDictionary* parsed = nullptr;
        av_dict_parse_string(&parsed, options, "=", ":", 0);
        const int result = avcodec_open2(track.codec.get(), nullptr, &parsed);
        av_dict_free(&parsed);
        av::check(result, problem_ + ": the encoder refuses this size or rate");
        track.stream = avformat_new_stream(container_.get(), nullptr);
        track.stream->time_base = track.codec->time_base;
        track.stream->avg_frame_rate = track.codec->framerate;
        av::check(avcodec_parameters_from_context(track.stream->codecpar, track.codec.get()), problem_);
    }

    void openVideo(ClipFormat format) {
        AVCodecContext& codec = *(video_.codec = makeCodec(recipe_.video));
        codec.width = format.size.width;
        codec.height = format.size.height;
        codec.framerate = av_d2q(format.fps, 100'000);
        codec.time_base = av_inv_q(codec.framerate);
        codec.pix_fmt = format.transparent ? recipe_.transparent : recipe_.opaque;
        // H.264 halves the colour only at even sizes.
        if (recipe_.ending == ".mp4" && (codec.width % 2 != 0 || codec.height % 2 != 0))
            codec.pix_fmt = AV_PIX_FMT_YUV444P;
        codec.colorspace = AVCOL_SPC_BT709;
        codec.color_primaries = AVCOL_PRI_BT709;
        codec.color_trc = AVCOL_TRC_BT709;
        codec.color_range = AVCOL_RANGE_MPEG;
        codec.thread_count = 0;
        open(video_, recipe_.options);
        scaler_.reset(sws_getContext(codec.width, codec.height, AV_PIX_FMT_RGBA, codec.width, codec.height,
                                     codec.pix_fmt, SWS_BICUBIC | SWS_ACCURATE_RND | SWS_FULL_CHR_H_INP, nullptr,
                                     nullptr, nullptr));
        sws_setColorspaceDetails(scaler_.get(), sws_getCoefficients(SWS_CS_ITU709), 1,
                                 sws_getCoefficients(SWS_CS_ITU709), 0, 0, 1 << 16, 1 << 16);
    }

    void openSound() {
        AVCodecContext& codec = *(sound_.codec = makeCodec(recipe_.audio));
        codec.sample_fmt = recipe_.samples;
        codec.sample_rate = kSoundtrackRate;
        codec.time_base = {1, kSoundtrackRate};
        av_channel_layout_default(&codec.ch_layout, 2);
        open(sound_, "b=256000");
        SwrContext* converter = nullptr;
        av::check(swr_alloc_set_opts2(&converter, &codec.ch_layout, codec.sample_fmt, kSoundtrackRate, &codec.ch_layout,
                                      AV_SAMPLE_FMT_FLT, kSoundtrackRate, 0, nullptr),
                  problem_);
        sampleConverter_.reset(converter);
        av::check(swr_init(converter), problem_);
    }

    /// Null flushes.
    void encode(Track& track, const AVFrame* frame) {
        av::check(avcodec_send_frame(track.codec.get(), frame), problem_);
        const av::Packet packet(av_packet_alloc());
        for (int result = 0; (result = avcodec_receive_packet(track.codec.get(), packet.get())) != AVERROR(EAGAIN) &&
                             result != AVERROR_EOF;) {
            av::check(result, problem_);
            if (&track == &video_) packet->duration = 1;
            av_packet_rescale_ts(packet.get(), track.codec->time_base, track.stream->time_base);
            packet->stream_index = track.stream->index;
            av::check(av_interleaved_write_frame(container_.get(), packet.get()), problem_);
        }
    }

    Path file_;
    PartFile part_;
    const Recipe& recipe_;
    std::string problem_;
    std::unique_ptr<AVFormatContext, av::Deleter<AVFormatContext, closeContainer>> container_;
    Track video_, sound_;
    av::Scaler scaler_;
    av::Resampler sampleConverter_;
    std::vector<float> waiting_;
};

bool isClipName(const Path& file) {
    return recipeFor(file) != nullptr;
}

ClipWriter::ClipWriter(const Path& file, ClipFormat format) : muxer_(std::make_unique<Muxer>(file, format)) {}

ClipWriter::~ClipWriter() = default;

void ClipWriter::addFrame(const Image& image) {
    muxer_->addFrame(image);
}

void ClipWriter::addSound(std::span<const float> samples) {
    muxer_->addSound(samples, false);
}

void ClipWriter::finish() {
    muxer_->finish();
}

}  // namespace pvj
