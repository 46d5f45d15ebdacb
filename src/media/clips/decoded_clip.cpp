#include "media/clips/decoded_clip.hpp"

#include "media/clips/stream_tags.hpp"
#include "media/clips/wrongly_decoded.hpp"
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

}  // namespace

DecodedClip::DecodedClip(av::Demuxer demuxer, av::Decoder::Means means)
    : frames_(withinLimits(std::move(demuxer)), means), device_(means.device != nullptr ? means.device->name() : "") {
    const AVStream& stream = frames_.demuxer().stream();
    const AVFrame& first = frames_.first();
    const Size size{first.width, first.height};
    if (!frames_.demuxer().isStill()) checkVideoSize(size);
    refuseIfWronglyDecoded(frames_.demuxer(), first);
    orientation_ = orientationOf(displayMatrixOf(stream, first), facts_.flaws);
    color_ = colorCodingOf(first, frames_.demuxer(), facts_.flaws);
    facts_.storedSize = size;
    facts_.crop = frames_.demuxer().cropOf(size);
    facts_.aspect = aspectOf(frames_.demuxer(), size, orientation_);
    facts_.duration = frames_.duration();
    facts_.framesASecond = 1 / frames_.demuxer().frameSeconds();
    facts_.codec = avcodec_get_name(stream.codecpar->codec_id);
    facts_.isInterlaced = av::isInterlaced(first);
    const AVCodecDescriptor* codec = avcodec_descriptor_get(stream.codecpar->codec_id);
    facts_.isIntraOnly = codec != nullptr && (codec->props & AV_CODEC_PROP_INTRA_ONLY) != 0;
    facts_.hasSideAlpha = av::hasSideAlpha(stream);
    if (facts_.duration > 0) facts_.hardwareFormat = av::hardwareFormatOf(stream, first);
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
            color_ = colorCodingOf(*frame, frames_.demuxer(), alreadyNamed);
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
    if (const std::optional<PixelBox> crop = frames_.demuxer().cropOf(frame->size)) frame->crop(*crop);
    frame->time = time;
    frame->orientation = orientation_;
    return frame;
}

void DecodedClip::seek(double seconds) {
    deinterlacer_.reset();
    frames_.seek(seconds);
}

}  // namespace pvj
