#include "media/container_crop.hpp"

#include <ebml/EbmlHead.h>
#include <ebml/EbmlStream.h>
#include <ebml/StdIOCallback.h>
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

/// The next such element in `parent`, with the file at the start of its data. Null if there is none.
///
/// Everything else is skipped unread. libebml can read a whole element at once, but loses memory if that is damaged.
template <typename Element>
std::unique_ptr<Element> nextInside(const libebml::EbmlElement& parent, libebml::EbmlStream& file) {
    const std::uint64_t end = parent.IsFiniteSize() ? parent.GetEndPosition() : kAnyElementSize;
    while (file.I_O().getFilePointer() < end) {
        const std::uint64_t bytesLeft = end - file.I_O().getFilePointer();
        int levelsUp = 0;
        MatroskaElement part(file.FindNextElement(EBML_CONTEXT(&parent), levelsUp, bytesLeft, true));
        // Padding may stand at any level, and leaves `levelsUp` below 0.
        if (!part || levelsUp > 0 || !part->IsFiniteSize()) break;
        if (dynamic_cast<Element*>(part.get()) != nullptr)
            return std::unique_ptr<Element>(static_cast<Element*>(part.release()));
        file.I_O().setFilePointer(static_cast<std::int64_t>(part->GetEndPosition()));
    }
    return nullptr;
}

/// The settings of a video track, with the file at their start. Null if there is no such track.
MatroskaElement findMatroskaVideo(libebml::EbmlStream& file, std::ptrdiff_t videosBefore) {
    using namespace libmatroska;
    const MatroskaElement head(file.FindNextID(EBML_INFO(EbmlHead), kAnyElementSize));
    if (!head) return nullptr;
    head->SkipData(file, EBML_CONTEXT(head));
    const MatroskaElement segment(file.FindNextID(EBML_INFO(KaxSegment), kAnyElementSize));
    // An editor that adds a crop may have moved the tracks behind the pictures.
    const MatroskaElement tracks = segment ? nextInside<KaxTracks>(*segment, file) : nullptr;
    if (!tracks) return nullptr;
    while (const MatroskaElement track = nextInside<KaxTrackEntry>(*tracks, file)) {
        MatroskaElement video = nextInside<KaxTrackVideo>(*track, file);
        if (video && videosBefore-- == 0) return video;
        file.I_O().setFilePointer(static_cast<std::int64_t>(track->GetEndPosition()));
    }
    return nullptr;
}

/// 0 if the settings do not have that number. The file is left at their start.
template <typename Element>
int matroskaNumber(const libebml::EbmlElement& video, libebml::EbmlStream& file) {
    const auto start = static_cast<std::int64_t>(file.I_O().getFilePointer());
    const std::unique_ptr<Element> element = nextInside<Element>(video, file);
    if (element) element->ReadData(file.I_O());
    file.I_O().setFilePointer(start);
    return element ? static_cast<int>(std::min<double>(element->GetValue(), kLongestCropSide)) : 0;
}

/// `videosBefore` is the number of video tracks that stand before the wanted one.
std::optional<PixelBox> matroskaCrop(const std::string& path, std::ptrdiff_t videosBefore) try {
    using namespace libmatroska;
    StdIOCallback bytes(path.c_str(), MODE_READ);
    EbmlStream file(bytes);
    const MatroskaElement video = findMatroskaVideo(file, videosBefore);
    if (!video) return std::nullopt;
    const int left = matroskaNumber<KaxVideoPixelCropLeft>(*video, file);
    const int top = matroskaNumber<KaxVideoPixelCropTop>(*video, file);
    const int right = matroskaNumber<KaxVideoPixelCropRight>(*video, file);
    const int bottom = matroskaNumber<KaxVideoPixelCropBottom>(*video, file);
    if (left + top + right + bottom == 0) return std::nullopt;
    const int width = matroskaNumber<KaxVideoPixelWidth>(*video, file);
    const int height = matroskaNumber<KaxVideoPixelHeight>(*video, file);
    return PixelBox{.left = left, .top = top, .size = {width - left - right, height - top - bottom}};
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
