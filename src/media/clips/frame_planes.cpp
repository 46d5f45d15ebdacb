#include "media/clips/frame_planes.hpp"

#include <array>

#include "base/diagnostics.hpp"

extern "C" {
#include <libavutil/pixdesc.h>
}

namespace pvj {
namespace {

const AVPixFmtDescriptor& descriptorOf(const AVFrame& frame) {
    return *av_pix_fmt_desc_get(static_cast<AVPixelFormat>(frame.format));
}

bool isYuv(const AVPixFmtDescriptor& format) {
    constexpr std::uint64_t kOthers = AV_PIX_FMT_FLAG_RGB | AV_PIX_FMT_FLAG_PAL | AV_PIX_FMT_FLAG_FLOAT;
    return (format.flags & kOthers) == 0 && format.nb_components >= 3 &&
           !std::string_view(format.name).starts_with("xyz");
}

/// These are what a graphics card's decoder gives.
bool hasChromaPairs(const AVFrame& frame) {
    return frame.format == AV_PIX_FMT_NV12 || frame.format == AV_PIX_FMT_P010LE;
}

/// Whether the shader takes it as it is.
bool isPlain(const AVFrame& frame) {
    const AVPixFmtDescriptor& format = descriptorOf(frame);
    if (frame.linesize[0] <= 0) return false;
    if (frame.format == AV_PIX_FMT_RGBA || hasChromaPairs(frame)) return true;
    return isYuv(format) && (format.flags & AV_PIX_FMT_FLAG_BE) == 0 && format.comp[0].shift == 0 &&
           av_pix_fmt_count_planes(static_cast<AVPixelFormat>(frame.format)) == format.nb_components;
}

AVPixelFormat nearestPlainFormat(const AVFrame& frame) {
    constexpr std::array kPlanar{AV_PIX_FMT_YUV420P,   AV_PIX_FMT_YUV422P,    AV_PIX_FMT_YUV444P,
                                 AV_PIX_FMT_YUV444P16, AV_PIX_FMT_YUVA444P16, AV_PIX_FMT_NONE};
    if (!isYuv(descriptorOf(frame))) return AV_PIX_FMT_RGBA;
    return avcodec_find_best_pix_fmt_of_list(kPlanar.data(), static_cast<AVPixelFormat>(frame.format), 1, nullptr);
}

}  // namespace

av::Frame FramePlanes::repack(const AVFrame& frame, AVPixelFormat format, bool fullRange) {
    av::Frame plain(av_frame_alloc());
    plain->format = format;
    plain->width = frame.width;
    plain->height = frame.height;
    av::check(av_frame_get_buffer(plain.get(), 0), "out of memory");
    scaler_.reset(sws_getCachedContext(
        scaler_.release(), frame.width, frame.height, static_cast<AVPixelFormat>(frame.format), frame.width,
        frame.height, format, SWS_BILINEAR | SWS_ACCURATE_RND | SWS_FULL_CHR_H_INT, nullptr, nullptr, nullptr));
    if (!scaler_) throw Failure("its pixel format is not known");
    if (format == AV_PIX_FMT_RGBA) {
        // The range matters to a grey picture.
        const int* weights = sws_getCoefficients(SWS_CS_DEFAULT);
        sws_setColorspaceDetails(scaler_.get(), weights, fullRange ? 1 : 0, weights, 1, 0, 1 << 16, 1 << 16);
    }
    sws_scale(scaler_.get(), frame.data, frame.linesize, 0, frame.height, plain->data, plain->linesize);
    return plain;
}

std::shared_ptr<VideoFrame> FramePlanes::take(av::Frame decoded, const ColorCoding& color) {
    auto frame = std::make_shared<VideoFrame>();
    frame->size = {decoded->width, decoded->height};
    frame->opaque = (descriptorOf(*decoded).flags & AV_PIX_FMT_FLAG_ALPHA) == 0;
    frame->color = color;
    if (!isPlain(*decoded)) decoded = repack(*decoded, nearestPlainFormat(*decoded), color.fullRange);

    const auto addPlane = [&](int index, PlaneFormat format, Size size) {
        frame->planes.push_back({.data = decoded->data[index],
                                 .format = format,
                                 .size = size,
                                 .stride = static_cast<std::size_t>(decoded->linesize[index])});
    };
    if (decoded->format == AV_PIX_FMT_RGBA) {
        addPlane(0, PlaneFormat::Rgba8, frame->size);
    } else {
        const AVPixFmtDescriptor& format = descriptorOf(*decoded);
        frame->layout = VideoFrame::Layout::Yuv;
        frame->color.bits = format.comp[0].depth;
        frame->color.spareLowBits = format.comp[0].shift;
        const PlaneFormat samples = frame->color.bits > 8 ? PlaneFormat::Gray16 : PlaneFormat::Gray8;
        const Size chroma{AV_CEIL_RSHIFT(decoded->width, format.log2_chroma_w),
                          AV_CEIL_RSHIFT(decoded->height, format.log2_chroma_h)};
        addPlane(0, samples, frame->size);
        if (hasChromaPairs(*decoded)) {
            addPlane(1, frame->color.bits > 8 ? PlaneFormat::Pair16 : PlaneFormat::Pair8, chroma);
        } else {
            for (int index = 1; index < format.nb_components; ++index)
                addPlane(index, samples, index <= 2 ? chroma : frame->size);
        }
    }
    frame->storage = std::move(decoded);
    return frame;
}

}  // namespace pvj
