#include "media/clips/decoded_clip.hpp"

#include "media/clips/stream_tags.hpp"
#include "media/limits.hpp"

namespace pvj {
namespace {

av::Demuxer withinLimits(av::Demuxer demuxer) {
    const AVCodecParameters& video = *demuxer.stream().codecpar;
    if (video.width > 0 && video.height > 0) checkVideoSize({video.width, video.height});
    return demuxer;
}

/// The container's word goes first. H.264 and HEVC can also say it within the stream.
const std::int32_t* displayMatrixOf(const AVStream& stream, const AVFrame& first) {
    if (const std::int32_t* matrix = av::displayMatrix(stream)) return matrix;
    const AVFrameSideData* side = av_frame_get_side_data(&first, AV_FRAME_DATA_DISPLAYMATRIX);
    return side != nullptr ? reinterpret_cast<const std::int32_t*>(side->data) : nullptr;
}

/// Other profiles of Dolby Vision carry a plain HDR picture, and have HEVC's usual tags.
bool needsDolbyVision(const AVCodecParameters& video) {
    return video.codec_tag == MKTAG('d', 'v', 'h', '1') || video.codec_tag == MKTAG('d', 'v', 'h', 'e');
}

/// HEVC keeps alpha, or the picture for a second eye, in a layer of its own. The stream's first parameter set counts
/// the layers, in six bits that start 6 bits into it. In an MP4 it follows 28 bytes of preamble and a header of two.
bool hasSecondHevcLayer(const AVCodecParameters& video) {
    constexpr int kHeaderAt = 28;
    constexpr int kVideoParameterSet = 0x40;
    if (video.codec_id != AV_CODEC_ID_HEVC || video.extradata_size < kHeaderAt + 4) return false;
    const std::uint8_t* header = video.extradata + kHeaderAt;
    return video.extradata[0] == 1 && header[0] == kVideoParameterSet && ((header[2] & 3) != 0 || header[3] >> 4 != 0);
}

}  // namespace

DecodedClip::DecodedClip(av::Demuxer demuxer, int threads) : frames_(withinLimits(std::move(demuxer)), threads) {
    const AVStream& stream = frames_.demuxer().stream();
    const AVFrame& first = frames_.first();
    const Size size{first.width, first.height};
    if (!frames_.demuxer().isStill()) checkVideoSize(size);
    orientation_ = orientationOf(displayMatrixOf(stream, first), facts_.flaws);
    color_ = colorCodingOf(first, stream.codecpar->codec_id, facts_.flaws);
    if (needsDolbyVision(*stream.codecpar) && !color_.isHdr())
        facts_.flaws.emplace_back("its colours will be wrong: Dolby Vision profile 5 is not converted");
    if (hasSecondHevcLayer(*stream.codecpar))
        facts_.flaws.emplace_back(
            "its alpha or second eye may not be shown; for alpha, export ProRes 4444 or Hap Alpha");
    facts_.aspect = aspectOf(frames_.demuxer(), size, orientation_);
    facts_.duration = frames_.duration();
    facts_.framesASecond = 1 / frames_.demuxer().frameSeconds();
    facts_.codec = avcodec_get_name(stream.codecpar->codec_id);
    facts_.isInterlaced = av::isInterlaced(first);
    facts_.hasSideAlpha = av::hasSideAlpha(stream);
}

av::Frame DecodedClip::nextWholeFrame() {
    constexpr int kSmallestDeinterlaced = 8;
    for (;;) {
        if (deinterlacer_) {
            av::Frame whole = deinterlacer_->take();
            if (whole || deinterlacer_->hasEnded()) return whole;
        }
        av::Frame frame = frames_.next();
        if (frame) {
            std::vector<std::string> alreadyNamed;
            color_ = colorCodingOf(*frame, frames_.demuxer().stream().codecpar->codec_id, alreadyNamed);
            if (deinterlacer_ && !deinterlacer_->accepts(*frame)) deinterlacer_.reset();
            const bool hasFields =
                av::isInterlaced(*frame) && std::min(frame->width, frame->height) >= kSmallestDeinterlaced;
            if (!deinterlacer_ && hasFields) deinterlacer_.emplace(*frame);
        }
        if (!deinterlacer_) return frame;
        deinterlacer_->add(std::move(frame));
    }
}

std::shared_ptr<VideoFrame> DecodedClip::next() {
    av::Frame decoded = nextWholeFrame();
    if (!decoded) return nullptr;
    const double time = static_cast<double>(decoded->pts) / AV_TIME_BASE;
    std::shared_ptr<VideoFrame> frame = planes_.take(std::move(decoded), color_);
    frame->time = time;
    frame->orientation = orientation_;
    return frame;
}

void DecodedClip::seek(double seconds) {
    deinterlacer_.reset();
    frames_.seek(seconds);
}

}  // namespace pvj
