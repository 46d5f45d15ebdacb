#include "media/video_provider.hpp"

#include "base/diagnostics.hpp"
#include "media/clips/heavy_clip.hpp"
#include "media/clips/threaded_stream.hpp"
#include "media/hardware/switching_clip.hpp"
#include "media/stills/vips.hpp"

namespace pvj {
namespace {

constexpr unsigned kMaxDecoderThreads = 4;

Picture stillOf(const VideoFrame& frame, std::size_t maxPixels) {
    if (frame.layout != VideoFrame::Layout::Rgba) throw Failure("its pixel format is not known");
    const VideoPlane& plane = frame.planes.front();
    return vips::shrunkPicture(*vips::copyOfRgba(plane.data, plane.size, plane.stride), maxPixels);
}

}  // namespace

Picture pictureStartingWith(std::shared_ptr<const VideoFrame> frame, std::size_t maxPixels) {
    const Size full = frame->uprightSize();
    const double shrink = std::min(1.0, std::sqrt(static_cast<double>(maxPixels) / static_cast<double>(full.area())));
    Picture picture;
    picture.firstFrame = {.frame = std::move(frame),
                          .size = {std::max(static_cast<int>(full.width * shrink), 1),
                                   std::max(static_cast<int>(full.height * shrink), 1)}};
    return picture;
}

Picture VideoProvider::decode(const SourceSpec& source, std::size_t maxPixels) const {
    const std::unique_ptr<Clip> clip = openClip(source, 1);
    const ClipFacts& facts = clip->facts();
    std::shared_ptr<const VideoFrame> frame = clip->next();
    if (!frame) throw Failure("none of its frames can be decoded");
    // A GIF has a length even if it has only one frame.
    const bool isMaskOfOneFrame = source.isMask && facts.codec == "gif" && !clip->next();
    if (source.isFile() && (facts.duration == 0 || isMaskOfOneFrame)) return stillOf(*frame, maxPixels);

    Picture picture = pictureStartingWith(frame, maxPixels);
    if (facts.duration > 0) picture.load = loadOf(facts, *frame);
    picture.aspect = facts.aspect;
    picture.duration = facts.duration;
    picture.flaws = facts.flaws;
    return picture;
}

SourceFacts VideoProvider::probe(const SourceSpec& source) const {
    const ClipFacts facts = openClip(source, 1)->facts();
    return {.aspect = facts.aspect, .duration = facts.duration};
}

std::unique_ptr<VideoStream> VideoProvider::play(const SourceSpec& source) const {
    return std::make_unique<ThreadedStream>(
        source, [source, hardware = hardware_](const StreamAllowance& allowance) -> std::unique_ptr<Clip> {
            // Each thread holds a frame, which would make a camera lag.
            const bool hasOneThread = source.isLive() || allowance.hasOneThread;
            const unsigned threads =
                hasOneThread ? 1 : std::min(std::thread::hardware_concurrency() + 1, kMaxDecoderThreads);
            const auto openInSoftware = [source, threads] { return openClip(source, static_cast<int>(threads)); };
            std::unique_ptr<Clip> clip = openInSoftware();
            if (clip->facts().hardwareFormat.empty()) return clip;
            return std::make_unique<SwitchingClip>(
                std::move(clip),
                SwitchingClip::Parts{.source = source, .hardware = hardware, .openInSoftware = openInSoftware});
        });
}

}  // namespace pvj
