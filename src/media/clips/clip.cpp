#include "media/clips/clip.hpp"

#include "base/files.hpp"
#include "media/clips/block_clip.hpp"
#include "media/clips/decoded_clip.hpp"
#include "media/clips/jpeg_xl_animation.hpp"
#include "media/clips/retagged_clip.hpp"
#include "media/clips/webp_animation.hpp"
#include "media/limits.hpp"

namespace pvj {

std::unique_ptr<Clip> openClip(const SourceSpec& source, int threads) {
    const std::string start = source.isFile() ? readFileStart(source.name, kBytesBeforePixels) : "";
    if (WebpAnimation::recognises(start)) return std::make_unique<WebpAnimation>(source.name);
    if (JpegXlAnimation::recognises(start)) return std::make_unique<JpegXlAnimation>(source.name);
    av::Demuxer demuxer(source, AVMEDIA_TYPE_VIDEO);
    if (BlockClip::recognises(demuxer)) return std::make_unique<BlockClip>(std::move(demuxer));
    const bool isPng = demuxer.stream().codecpar->codec_id == AV_CODEC_ID_APNG;
    auto clip = std::make_unique<DecodedClip>(std::move(demuxer), av::Decoder::Means{.threads = threads});
    const std::optional<ColorTags> tags = isPng ? colorTagsOfPng(source.name) : std::nullopt;
    if (tags) return std::make_unique<RetaggedClip>(std::move(clip), *tags);
    return clip;
}

std::unique_ptr<Clip> openClipOn(const av::HardwareDevice& device, const SourceSpec& source) {
    return std::make_unique<DecodedClip>(av::Demuxer(source, AVMEDIA_TYPE_VIDEO),
                                         av::Decoder::Means{.device = &device, .splices = true});
}

}  // namespace pvj
