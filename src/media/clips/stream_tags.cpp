#include "media/clips/stream_tags.hpp"

#include <fmt/core.h>

extern "C" {
#include <libavutil/pixdesc.h>
}

namespace pvj {
namespace {

using Matrix = ColorCoding::Matrix;
using Transfer = ColorCoding::Transfer;
using Primaries = ColorCoding::Primaries;

std::string unknownTag(std::string_view what, const char* name) {
    return fmt::format("its colours will be off: its {} ({}) is not converted", what,
                       name != nullptr ? name : "unknown");
}

/// For a matrix that is worked out from the primaries.
LumaWeights weightsOf(AVColorPrimaries primaries) {
    switch (primaries) {
        case AVCOL_PRI_BT2020: return kBt2020Weights;
        case AVCOL_PRI_SMPTE431: return {.red = 0.2095, .blue = 0.0689};
        case AVCOL_PRI_SMPTE432: return {.red = 0.2290, .blue = 0.0793};
        case AVCOL_PRI_BT470M: return kBt601Weights;
        case AVCOL_PRI_BT470BG: return {.red = 0.2220, .blue = 0.0713};
        case AVCOL_PRI_SMPTE170M:
        case AVCOL_PRI_SMPTE240M: return {.red = 0.2124, .blue = 0.0866};
        default: return kBt709Weights;
    }
}

void readMatrix(const AVFrame& frame, ColorCoding& color, std::vector<std::string>& flaws) {
    switch (frame.colorspace) {
        case AVCOL_SPC_BT709: color.weights = kBt709Weights; break;
        case AVCOL_SPC_BT470BG:
        case AVCOL_SPC_SMPTE170M: color.weights = kBt601Weights; break;
        case AVCOL_SPC_FCC: color.weights = {.red = 0.30, .blue = 0.11}; break;
        case AVCOL_SPC_SMPTE240M: color.weights = {.red = 0.212, .blue = 0.087}; break;
        case AVCOL_SPC_BT2020_NCL: color.weights = kBt2020Weights; break;
        case AVCOL_SPC_CHROMA_DERIVED_NCL: color.weights = weightsOf(frame.color_primaries); break;
        case AVCOL_SPC_YCGCO: color.matrix = Matrix::YCgCo; break;
        case AVCOL_SPC_BT2020_CL: color.matrix = Matrix::ConstantLuminance; break;
        case AVCOL_SPC_ICTCP: color.matrix = Matrix::Ictcp; break;
        case AVCOL_SPC_RGB: {
            // Red and blue are never stored at half size, so there the tag is a writer's 0 for "not known".
            const AVPixFmtDescriptor& format = *av_pix_fmt_desc_get(static_cast<AVPixelFormat>(frame.format));
            if (format.log2_chroma_w == 0) color.matrix = Matrix::Gbr;
            break;
        }
        case AVCOL_SPC_UNSPECIFIED:
        case AVCOL_SPC_RESERVED: break;
        default:
            color.weights = weightsOf(frame.color_primaries);
            flaws.push_back(unknownTag("matrix", av_color_space_name(frame.colorspace)));
    }
    if (color.matrix == Matrix::ConstantLuminance && color.isHdr()) {
        color.matrix = Matrix::Weighted;
        color.weights = kBt2020Weights;
        flaws.push_back(unknownTag("matrix", "constant luminance in HDR"));
    }
}

Transfer transferOf(const AVFrame& frame, std::vector<std::string>& flaws) {
    switch (frame.color_trc) {
        case AVCOL_TRC_ARIB_STD_B67: return Transfer::Hlg;
        case AVCOL_TRC_SMPTE2084: return Transfer::Pq;
        case AVCOL_TRC_LINEAR: return Transfer::Linear;
        case AVCOL_TRC_LOG:
        case AVCOL_TRC_LOG_SQRT:
        case AVCOL_TRC_SMPTE428:
            flaws.push_back(unknownTag("transfer curve", av_color_transfer_name(frame.color_trc)));
            return Transfer::Standard;
        default: return Transfer::Standard;
    }
}

/// The primaries of standard definition are so near to BT.709's that players do not convert them.
Primaries primariesOf(const AVFrame& frame, bool isHdr, std::vector<std::string>& flaws) {
    switch (frame.color_primaries) {
        case AVCOL_PRI_BT2020: return Primaries::Bt2020;
        case AVCOL_PRI_SMPTE431:
        case AVCOL_PRI_SMPTE432: return Primaries::DisplayP3;
        case AVCOL_PRI_UNSPECIFIED: return isHdr ? Primaries::Bt2020 : Primaries::Bt709;
        case AVCOL_PRI_FILM:
        case AVCOL_PRI_SMPTE428:
            flaws.push_back(unknownTag("gamut", av_color_primaries_name(frame.color_primaries)));
            return Primaries::Bt709;
        default: return Primaries::Bt709;
    }
}

}  // namespace

// A display matrix takes the point (x, y) of a frame to (a x + c y, b x + d y) on the screen.
Orientation orientationOf(const std::int32_t* matrix, std::vector<std::string>& flaws) {
    if (matrix == nullptr) return {};
    const double a = matrix[0];
    const double b = matrix[1];
    const double c = matrix[3];
    const double d = matrix[4];
    const double straight = std::abs(a) + std::abs(d);
    const double across = std::abs(b) + std::abs(c);
    if (std::min(straight, across) > 0.02 * std::max(straight, across))
        flaws.emplace_back("it asks for a slant, and is turned to the nearest right angle; `rotation` can do the rest");
    if (across > straight) return {.swapsAxes = true, .mirrorsX = c < 0, .mirrorsY = b < 0};
    return {.swapsAxes = false, .mirrorsX = a < 0, .mirrorsY = d < 0};
}

ColorCoding curveAndGamutOf(const AVFrame& frame, std::vector<std::string>& flaws) {
    ColorCoding color;
    color.transfer = transferOf(frame, flaws);
    color.primaries = primariesOf(frame, color.isHdr(), flaws);
    return color;
}

ColorCoding colorCodingOf(const AVFrame& frame, const av::Demuxer& demuxer, std::vector<std::string>& flaws) {
    const AVCodecID codec = demuxer.stream().codecpar->codec_id;
    ColorCoding color = curveAndGamutOf(frame, flaws);
    readMatrix(frame, color, flaws);
    // USB cameras and VP8 are BT.601 at every size. So is JPEG, whose decoder says so itself.
    if (!demuxer.isCamera() && codec != AV_CODEC_ID_VP8)
        color.usualWeights = usualWeightsAt({frame.width, frame.height});
    // DXV is always of full range, though its decoder does not say so.
    color.fullRange =
        frame.color_range == AVCOL_RANGE_JPEG || codec == AV_CODEC_ID_DXV ||
        std::string_view(av_get_pix_fmt_name(static_cast<AVPixelFormat>(frame.format))).starts_with("yuvj");
    return color;
}

double aspectOf(const av::Demuxer& demuxer, Size size, Orientation orientation) {
    if (const std::optional<PixelBox> crop = demuxer.cropOf(size)) size = crop->size;
    const AVRational pixel = av_guess_sample_aspect_ratio(&demuxer.container(), &demuxer.stream(), nullptr);
    const double aspect = (pixel.num > 0 ? av_q2d(pixel) : 1) * size.width / size.height;
    return orientation.swapsAxes ? 1 / aspect : aspect;
}

}  // namespace pvj
