#include "media/clip_reader.hpp"

#include "base/diagnostics.hpp"
#include "base/time.hpp"

extern "C" {
#include <libavutil/display.h>
#include <libavutil/pixdesc.h>
}

namespace pvj {
namespace {

bool isFullRange(const AVFrame& frame) {
    return frame.color_range == AVCOL_RANGE_JPEG ||
           std::string_view(av_get_pix_fmt_name(static_cast<AVPixelFormat>(frame.format))).starts_with("yuvj");
}

/// Three or four planes of one sample each: what the shader takes as it is.
bool isPlainYuv(const AVFrame& frame, const AVPixFmtDescriptor& format) {
    const auto unusual = static_cast<std::uint64_t>(AV_PIX_FMT_FLAG_RGB | AV_PIX_FMT_FLAG_BE | AV_PIX_FMT_FLAG_PAL |
                                                    AV_PIX_FMT_FLAG_FLOAT);
    return (format.flags & unusual) == 0 && format.nb_components >= 3 &&
           av_pix_fmt_count_planes(static_cast<AVPixelFormat>(frame.format)) == format.nb_components &&
           format.comp[0].shift == 0 && frame.linesize[0] > 0;
}

Image turnedClockwise(const Image& image) {
    Image turned{{image.size.height, image.size.width}, image.pixels};
    for (int y = 0; y < turned.size.height; ++y) {
        for (int x = 0; x < turned.size.width; ++x) {
            std::copy_n(&image.pixels[((image.size.height - 1 - x) * image.size.width + y) * 4], 4,
                        &turned.pixels[(y * turned.size.width + x) * 4]);
        }
    }
    return turned;
}

}  // namespace

ClipReader::ClipReader(const SourceSpec& source, int threads) : decoder_(source, AVMEDIA_TYPE_VIDEO, threads) {
    const AVStream& stream = decoder_.stream();
    if (stream.codecpar->width <= 0 || stream.codecpar->height <= 0) throw Failure("it is damaged");
    if (const std::int32_t* matrix = av::displayMatrix(stream)) {
        const double degrees = av_display_rotation_get(matrix);
        if (!std::isnan(degrees)) quarterTurns_ = static_cast<int>(wrapIndex(std::lround(-degrees / 90), 4));
    }

    if (!decoder_.isCamera()) measure();
}

/// The header's length may be the sound's, or rounded. A loop has to end exactly where its last frame does. So
/// this reads the packets of the last ten seconds, or if the seek finds none there, all of them.
void ClipReader::measure() {
    AVFormatContext& container = decoder_.container();
    const AVStream& stream = decoder_.stream();
    const double tick = av_q2d(stream.time_base);
    const double declared = static_cast<double>(container.duration) / AV_TIME_BASE;
    const double usualFrame = stream.avg_frame_rate.num > 0 ? 1 / av_q2d(stream.avg_frame_rate) : 0.04;
    firstStamp_ = stream.start_time != AV_NOPTS_VALUE ? stream.start_time : 0;
    const double start = static_cast<double>(firstStamp_) * tick;

    constexpr double kTailSeconds = 10;
    double anyEnd = 0;
    const av::Packet packet(av_packet_alloc());
    for (const double from : {std::max(declared - kTailSeconds, 0.0), 0.0}) {
        if (duration_ > 0) break;
        av_seek_frame(&container, stream.index, av_sat_add64(firstStamp_, floorToInt(from / tick)),
                      AVSEEK_FLAG_BACKWARD);
        double end = 0;
        for (; av_read_frame(&container, packet.get()) >= 0; av_packet_unref(packet.get())) {
            const std::int64_t stamp = packet->pts != AV_NOPTS_VALUE ? packet->pts : packet->dts;
            if (stamp == AV_NOPTS_VALUE || (packet->flags & (AV_PKT_FLAG_CORRUPT | AV_PKT_FLAG_DISCARD)) != 0) continue;
            const double unit = av_q2d(container.streams[packet->stream_index]->time_base);
            const double packetEnd =
                static_cast<double>(stamp) * unit +
                (packet->duration > 0 ? static_cast<double>(packet->duration) * unit : usualFrame) - start;
            anyEnd = std::max(anyEnd, packetEnd);
            if (packet->stream_index == stream.index) end = std::max(end, packetEnd);
        }
        if (end > 0) duration_ = end;
    }
    // Containers that count in milliseconds round each stamp. At a steady rate the true length is whole frames.
    if (const double whole = std::round(duration_ / usualFrame) * usualFrame; std::abs(whole - duration_) < 0.002)
        duration_ = whole;
    if (duration_ < 1e-3 || anyEnd + std::max(start, 0.0) < declared * 0.98 - 3 * usualFrame)
        throw Failure("the file is cut short");
    decoder_.seek(firstStamp_);
}

double ClipReader::aspect() const {
    const AVCodecParameters& video = *decoder_.stream().codecpar;
    const AVRational pixel = av_guess_sample_aspect_ratio(&decoder_.container(), &decoder_.stream(), nullptr);
    const double aspect = (pixel.num > 0 ? av_q2d(pixel) : 1) * video.width / video.height;
    return quarterTurns_ % 2 == 0 ? aspect : 1 / aspect;
}

void ClipReader::seek(double seconds) {
    loop_ = floorToInt(seconds / duration_);
    decoder_.seek(
        av_sat_add64(firstStamp_, floorToInt(wrap(seconds, duration_) / av_q2d(decoder_.stream().time_base))));
}

av::Frame ClipReader::nextDecoded() {
    av::Frame frame = decoder_.next();
    if (frame) return frame;
    if (decoder_.isCamera()) throw Failure("the camera has gone");
    ++loop_;
    decoder_.seek(firstStamp_);
    frame = decoder_.next();
    if (!frame) throw Failure("none of its frames can be decoded");
    return frame;
}

av::Frame ClipReader::toRgba(const AVFrame& frame, Size size) {
    av::Frame rgba(av_frame_alloc());
    rgba->format = AV_PIX_FMT_RGBA;
    rgba->width = size.width;
    rgba->height = size.height;
    av::check(av_frame_get_buffer(rgba.get(), 0), "out of memory");
    scaler_.reset(sws_getCachedContext(
        scaler_.release(), frame.width, frame.height, static_cast<AVPixelFormat>(frame.format), size.width, size.height,
        AV_PIX_FMT_RGBA, SWS_BILINEAR | SWS_ACCURATE_RND | SWS_FULL_CHR_H_INT, nullptr, nullptr, nullptr));
    if (!scaler_) throw Failure("its pixel format is not known");
    const int* weights = sws_getCoefficients(frame.colorspace);
    sws_setColorspaceDetails(scaler_.get(), weights, isFullRange(frame) ? 1 : 0, weights, 1, 0, 1 << 16, 1 << 16);
    sws_scale(scaler_.get(), frame.data, frame.linesize, 0, frame.height, rgba->data, rgba->linesize);
    return rgba;
}

std::shared_ptr<const VideoFrame> ClipReader::next() {
    av::Frame decoded = nextDecoded();
    const AVPixFmtDescriptor& format = *av_pix_fmt_desc_get(static_cast<AVPixelFormat>(decoded->format));
    const Size size{decoded->width, decoded->height};
    auto frame = std::make_shared<VideoFrame>();
    const std::int64_t stamp =
        decoded->best_effort_timestamp != AV_NOPTS_VALUE ? decoded->best_effort_timestamp : firstStamp_;
    if (!decoder_.isCamera())
        frame->time = static_cast<double>(loop_) * duration_ +
                      static_cast<double>(av_sat_sub64(stamp, firstStamp_)) * av_q2d(decoder_.stream().time_base);
    frame->quarterTurns = quarterTurns_;
    frame->opaque = (format.flags & AV_PIX_FMT_FLAG_ALPHA) == 0;
    frame->planeCount = 1;
    if (isPlainYuv(*decoded, format)) {
        frame->planeCount = format.nb_components;
        frame->bits = format.comp[0].depth;

        frame->fullRange = isFullRange(*decoded);
        if (decoded->colorspace == AVCOL_SPC_BT709)
            std::tie(frame->redWeight, frame->blueWeight) = std::pair(0.2126, 0.0722);
        if (decoded->colorspace == AVCOL_SPC_BT2020_NCL)
            std::tie(frame->redWeight, frame->blueWeight) = std::pair(0.2627, 0.0593);
    } else {
        decoded = toRgba(*decoded, size);
    }
    for (std::size_t plane = 0; plane < frame->planeCount; ++plane) {
        const Size chroma{AV_CEIL_RSHIFT(size.width, format.log2_chroma_w),
                          AV_CEIL_RSHIFT(size.height, format.log2_chroma_h)};
        frame->planes[plane] = {decoded->data[plane], decoded->linesize[plane],
                                plane == 1 || plane == 2 ? chroma : size};
    }
    frame->storage = std::move(decoded);
    return frame;
}

Picture ClipReader::poster(std::size_t maxPixels) {
    const av::Frame decoded = nextDecoded();
    const double shrink = std::min(1.0, std::sqrt(static_cast<double>(maxPixels) / decoded->width / decoded->height));
    Image image{{std::max(static_cast<int>(decoded->width * shrink), 1),
                 std::max(static_cast<int>(decoded->height * shrink), 1)},
                {}};
    const av::Frame rgba = toRgba(*decoded, image.size);
    for (int row = 0; row < image.size.height; ++row) {
        const std::uint8_t* start = rgba->data[0] + row * rgba->linesize[0];
        image.pixels.insert(image.pixels.end(), start, start + image.size.width * 4);
    }
    for (int turn = 0; turn < quarterTurns_; ++turn) image = turnedClockwise(image);
    Picture picture = preparePicture(std::move(image));
    picture.aspect = aspect();
    picture.duration = duration_;
    return picture;
}

}  // namespace pvj
