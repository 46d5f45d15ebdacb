#include "picture/video_frame.hpp"

namespace pvj {

LumaWeights usualWeightsAt(Size stored) {
    constexpr int kNarrowestHd = 1280;
    constexpr int kTallestSd = 576;
    return stored.width >= kNarrowestHd || stored.height > kTallestSd ? kBt709Weights : kBt601Weights;
}

std::optional<PixelBox> PixelBox::cutTo(Size frame) const {
    if (size.width <= 0 || size.height <= 0 || frame.width <= 0 || frame.height <= 0) return std::nullopt;
    const Size kept{std::min(size.width, frame.width), std::min(size.height, frame.height)};
    if (kept == frame) return std::nullopt;
    return PixelBox{.left = std::clamp(left, 0, frame.width - kept.width),
                    .top = std::clamp(top, 0, frame.height - kept.height),
                    .size = kept};
}

ComponentSamples VideoFrame::samplesOf(std::size_t component) const {
    const bool isSecondOfPair = hasChromaPairs() && component == 2;
    const VideoPlane& plane = planes.at(isSecondOfPair ? 1 : component);
    const std::size_t step = unitBytes(plane.format);
    return {.data = plane.data + (isSecondOfPair ? step / 2 : 0),
            .size = plane.size,
            .stride = plane.stride,
            .step = step,
            .hasTwoBytes = plane.format == PlaneFormat::Gray16 || plane.format == PlaneFormat::Pair16,
            .spareLowBits = color.spareLowBits};
}

// A plain plane is narrowed to the box, so that no colour from outside is blended in at the edge. Blocks cannot be cut,
// so the GPU is told where the picture starts in them.
void VideoFrame::crop(const PixelBox& box) {
    for (VideoPlane& plane : planes) {
        if (isCompressed(plane.format)) {
            origin = {static_cast<double>(box.left), static_cast<double>(box.top)};
            continue;
        }
        // Colour may be stored once for every 2 or 4 pixels.
        const auto stepX = static_cast<int>(std::lround(static_cast<double>(size.width) / plane.size.width));
        const auto stepY = static_cast<int>(std::lround(static_cast<double>(size.height) / plane.size.height));
        const int left = std::min(box.left / stepX, plane.size.width - 1);
        const int top = std::min(box.top / stepY, plane.size.height - 1);
        plane.data += top * plane.stride + left * unitBytes(plane.format);
        plane.size = {std::min((box.size.width + stepX - 1) / stepX, plane.size.width - left),
                      std::min((box.size.height + stepY - 1) / stepY, plane.size.height - top)};
    }
    size = box.size;
}

}  // namespace pvj
