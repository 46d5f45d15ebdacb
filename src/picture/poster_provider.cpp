#include "picture/poster_provider.hpp"

#include "picture/brightness.hpp"

namespace pvj {
namespace {

/// A frame of this brightness, from 0 to 1, shows enough to know its clip by.
constexpr double kBrightEnough = 0.12;
/// Where a brighter frame is looked for, as shares of the clip's length.
constexpr std::array kPosterPlaces{0.3, 0.55, 0.8};

/// The first frame that is bright enough, or else the brightest. Only the GPU can read a compressed frame, so such a
/// clip gives its frame at the first of the places.
std::shared_ptr<const VideoFrame> brighterFrame(VideoStream& stream, double duration,
                                                std::shared_ptr<const VideoFrame> best) {
    for (const double share : kPosterPlaces) {
        std::shared_ptr<const VideoFrame> frame =
            stream.frameAt(share * duration, {.to = duration, .duration = duration}, true);
        if (!frame || frame->uprightSize() != best->uprightSize()) break;
        const std::optional<double> brightness = brightnessOf(*frame);
        if (!brightness || *brightness >= kBrightEnough) return frame;
        if (*brightness > brightnessOf(*best).value_or(0)) best = std::move(frame);
    }
    return best;
}

}  // namespace

Picture PosterProvider::decode(const SourceSpec& source, std::size_t maxPixels) const {
    Picture picture = inner_.decode(source, maxPixels);
    if (!picture.firstFrame || picture.duration <= 0) return picture;
    std::shared_ptr<const VideoFrame>& frame = picture.firstFrame->frame;
    if (brightnessOf(*frame).value_or(0) >= kBrightEnough) return picture;
    if (const std::unique_ptr<VideoStream> stream = inner_.play(source))
        frame = brighterFrame(*stream, picture.duration, frame);
    return picture;
}

}  // namespace pvj
