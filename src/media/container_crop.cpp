#include "media/container_crop.hpp"

#include <ebml/EbmlHead.h>
#include <ebml/EbmlStream.h>
#include <ebml/StdIOCallback.h>
#include <matroska/KaxCluster.h>
#include <matroska/KaxSegment.h>
#include <matroska/KaxSemantic.h>
#include <matroska/KaxTracks.h>

#include <span>

#include "media/ffmpeg.hpp"

namespace pvj {
namespace {

using MatroskaElement = std::unique_ptr<libebml::EbmlElement>;
constexpr std::uint64_t kAnyElementSize = UINT64_MAX;
constexpr double kLongestCropSide = 65536;

/// The box holds four fractions: the width, the height, and how far the centre lies right of and below the frame's.
std::optional<PixelBox> apertureAt(std::int64_t place, AVIOContext& file, Size frame) {
    const std::int64_t placeBefore = avio_tell(&file);
    avio_seek(&file, place - 4, SEEK_SET);
    // In a compressed header, the place is not one in the file.
    const bool isTheBox = avio_rl32(&file) == MKTAG('c', 'l', 'a', 'p');
    const auto fraction = [&file] {
        const auto above = static_cast<std::int32_t>(avio_rb32(&file));
        const auto below = static_cast<std::int32_t>(avio_rb32(&file));
        return below > 0 ? std::clamp(1.0 * above / below, -kLongestCropSide, kLongestCropSide) : 0;
    };
    const double width = fraction();
    const double height = fraction();
    const double right = fraction();
    const double down = fraction();
    avio_seek(&file, placeBefore, SEEK_SET);
    if (!isTheBox) return std::nullopt;
    const auto whole = [](double pixels) { return static_cast<int>(std::lround(pixels)); };
    return PixelBox{.left = whole((frame.width - width) / 2 + right),
                    .top = whole((frame.height - height) / 2 + down),
                    .size = {whole(width), whole(height)}};
}

/// With all that it holds. Null if the pictures start before it.
MatroskaElement readMatroskaTracks(libebml::EbmlStream& file) {
    using namespace libmatroska;
    const MatroskaElement head(file.FindNextID(EBML_INFO(EbmlHead), kAnyElementSize));
    if (!head) return nullptr;
    head->SkipData(file, EBML_CONTEXT(head));
    const MatroskaElement segment(file.FindNextID(EBML_INFO(KaxSegment), kAnyElementSize));
    if (!segment) return nullptr;
    for (;;) {
        int levelsUp = 0;
        MatroskaElement part(file.FindNextElement(EBML_CONTEXT(segment), levelsUp, kAnyElementSize, true));
        // Padding may stand at any level, and leaves `levelsUp` below 0.
        if (!part || levelsUp > 0 || !part->IsFiniteSize() || EbmlId(*part) == EBML_ID(KaxCluster)) return nullptr;
        if (EbmlId(*part) == EBML_ID(KaxTracks)) {
            EbmlElement* following = nullptr;
            part->Read(file, EBML_CONTEXT(part), levelsUp, following, true);
            const MatroskaElement unwanted(levelsUp > 0 ? following : nullptr);
            return part;
        }
        part->SkipData(file, EBML_CONTEXT(part));
    }
}

template <typename Element>
int matroskaNumber(libebml::EbmlMaster& video) {
    const Element* element = libebml::FindChild<Element>(video);
    return element != nullptr ? static_cast<int>(std::min<double>(element->GetValue(), kLongestCropSide)) : 0;
}

/// `videosBefore` is the number of video tracks that stand before the wanted one.
std::optional<PixelBox> matroskaCrop(const std::string& path, std::ptrdiff_t videosBefore) try {
    using namespace libmatroska;
    StdIOCallback file(path.c_str(), MODE_READ);
    EbmlStream stream(file);
    const MatroskaElement tracks = readMatroskaTracks(stream);
    if (!tracks) return std::nullopt;
    for (EbmlElement* element : dynamic_cast<EbmlMaster&>(*tracks)) {
        auto* track = dynamic_cast<KaxTrackEntry*>(element);
        KaxTrackVideo* video = track != nullptr ? FindChild<KaxTrackVideo>(*track) : nullptr;
        if (video == nullptr || videosBefore-- > 0) continue;
        const int left = matroskaNumber<KaxVideoPixelCropLeft>(*video);
        const int top = matroskaNumber<KaxVideoPixelCropTop>(*video);
        const int right = matroskaNumber<KaxVideoPixelCropRight>(*video);
        const int bottom = matroskaNumber<KaxVideoPixelCropBottom>(*video);
        if (left + top + right + bottom == 0) return std::nullopt;
        return PixelBox{.left = left,
                        .top = top,
                        .size = {matroskaNumber<KaxVideoPixelWidth>(*video) - left - right,
                                 matroskaNumber<KaxVideoPixelHeight>(*video) - top - bottom}};
    }
    return std::nullopt;
} catch (const std::exception&) {
    return std::nullopt;  // FFmpeg has accepted the file, and its pictures can still play.
}

}  // namespace

ContainerCrop::ContainerCrop() : listener_([this](const av::Message& message) { hear(message); }) {}

// The MOV reader logs each box's name when it has just read the box's header.
void ContainerCrop::hear(const av::Message& message) {
    if (!std::string_view(message.pattern).starts_with("type:'%s' parent:")) return;
    const auto& container = *static_cast<const AVFormatContext*>(message.sender);
    TrackBoxes& track = tracks_[static_cast<int>(container.nb_streams) - 1];
    const std::string text = message.text();
    if (text.starts_with("type:'clap'") && !track.apertureAt) track.apertureAt = avio_tell(container.pb);
    if (text.starts_with("type:'pasp'")) track.hasPixelShape = true;
}

std::optional<PixelBox> ContainerCrop::find(const std::string& path, AVFormatContext& container,
                                            AVStream& stream) const {
    const Size frame{stream.codecpar->width, stream.codecpar->height};
    const TrackBoxes boxes = tracks_.contains(stream.index) ? tracks_.at(stream.index) : TrackBoxes{};
    const bool isMatroska = std::string_view(container.iformat->name).starts_with("matroska");
    std::optional<PixelBox> crop;
    if (av::kReadsCrops) {
        crop = av::statedCrop(stream);
    } else if (boxes.apertureAt) {
        crop = apertureAt(*boxes.apertureAt, *container.pb, frame);
    } else if (isMatroska) {
        const auto isVideo = [](const AVStream* one) { return one->codecpar->codec_type == AVMEDIA_TYPE_VIDEO; };
        crop = matroskaCrop(path, std::ranges::count_if(std::span(container.streams, stream.index), isVideo));
    }
    if (crop) crop = crop->cutTo(frame);
    if (!crop) return std::nullopt;

    // Square pixels say that the size for display was left at the whole frame's, and they stay square.
    AVRational& pixel = stream.sample_aspect_ratio;
    const bool isFittedToWholeFrame = isMatroska ? !av::kReadsCrops : !boxes.hasPixelShape;
    if (isFittedToWholeFrame && pixel.num != pixel.den)
        pixel = av_mul_q(pixel, av_div_q({frame.width, frame.height}, {crop->size.width, crop->size.height}));
    return crop;
}

}  // namespace pvj
