#include "media/clips/wrongly_decoded.hpp"

#include "base/diagnostics.hpp"
#include "media/clips/conversion_command.hpp"

extern "C" {
#include <libavutil/dovi_meta.h>
#include <libavutil/pixdesc.h>
}

namespace pvj {
namespace {

/// Profile 5, and its like in later profiles, store colours that only Dolby's own data turns into a picture. The other
/// profiles carry a plain picture. The container's record says which it is, or else the frame's data or the codec's
/// tag.
bool needsDolbyVision(const AVStream& stream, const AVFrame& first) {
    constexpr int kFirstLaterProfile = 10;
    if (const std::uint8_t* data = av::sideData(stream, AV_PKT_DATA_DOVI_CONF)) {
        const auto& record = *reinterpret_cast<const AVDOVIDecoderConfigurationRecord*>(data);
        return record.dv_profile == 5 ||
               (record.dv_profile >= kFirstLaterProfile && record.dv_bl_signal_compatibility_id == 0);
    }
    if (const AVFrameSideData* side = av_frame_get_side_data(&first, AV_FRAME_DATA_DOVI_METADATA)) {
        const AVDOVIRpuDataHeader& header = *av_dovi_get_header(reinterpret_cast<const AVDOVIMetadata*>(side->data));
        return header.vdr_rpu_profile == 0 && header.bl_video_full_range_flag != 0;
    }
    const std::uint32_t tag = stream.codecpar->codec_tag;
    const bool isHdr = first.color_trc == AVCOL_TRC_SMPTE2084 || first.color_trc == AVCOL_TRC_ARIB_STD_B67;
    return !isHdr && (tag == MKTAG('d', 'v', 'h', '1') || tag == MKTAG('d', 'v', 'h', 'e'));
}

/// HEVC keeps alpha, or the picture for a second eye, in a layer of its own. The stream's first parameter set counts
/// the layers, in six bits that start 6 bits after its header. In an MP4 that header follows 28 bytes of preamble, and
/// in a transport stream a start code. A clip for two eyes also has a message about 3D displays, and plays as one eye.
bool hasHevcAlphaLayer(const AVCodecParameters& video) {
    using namespace std::string_view_literals;
    constexpr std::size_t kPreambleBytes = 28;
    constexpr std::string_view kParameterSetHeader = "\x40\x01"sv;
    constexpr std::string_view kMessageAbout3dDisplays = "\x4e\x01\xb0"sv;
    if (video.codec_id != AV_CODEC_ID_HEVC || video.extradata_size <= 0) return false;
    const std::string_view headers(reinterpret_cast<const char*>(video.extradata), video.extradata_size);
    const std::size_t at = headers.find(kParameterSetHeader, headers[0] == 1 ? kPreambleBytes : 0);
    if (at == std::string_view::npos || at + 4 > headers.size()) return false;
    const bool hasLayers = (video.extradata[at + 2] & 3) != 0 || video.extradata[at + 3] >> 4 != 0;
    return hasLayers && headers.find(kMessageAbout3dDisplays) == std::string_view::npos;
}

}  // namespace

void refuseIfWronglyDecoded(const av::Demuxer& demuxer, const AVFrame& first) {
    if (needsDolbyVision(demuxer.stream(), first)) {
        throw Failure(
            "it is Dolby Vision profile 5, whose colours would be wrong; with a Vulkan driver, this converts it: " +
            conversionCommand(demuxer.path(), "-init_hw_device vulkan ",
                              "-vf hwupload,libplacebo=colorspace=bt709:color_primaries=bt709:color_trc=bt709:range=tv:"
                              "format=yuv420p,hwdownload,format=yuv420p -c:v libx264 -crf 16",
                              "-sdr.mp4"));
    }
    const AVPixFmtDescriptor& pixels = *av_pix_fmt_desc_get(static_cast<AVPixelFormat>(first.format));
    if (hasHevcAlphaLayer(*demuxer.stream().codecpar) && (pixels.flags & AV_PIX_FMT_FLAG_ALPHA) == 0) {
        throw Failure(
            "it is HEVC with alpha, which FFmpeg drops before version 8; export it as ProRes 4444, or convert it with "
            "FFmpeg 8 or later: " +
            conversionCommand(demuxer.path(), "", "-c:v prores_ks -profile:v 4444 -pix_fmt yuva444p10le",
                              "-prores.mov"));
    }
}

}  // namespace pvj
