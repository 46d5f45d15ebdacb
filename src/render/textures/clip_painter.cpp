#include "render/textures/clip_painter.hpp"

namespace pvj {
namespace {

LumaWeights weightsIfUntagged(ClipColors chosen, const VideoFrame& frame) {
    if (chosen == ClipColors::Auto) return frame.color.usualWeights;
    return chosen == ClipColors::Bt709 ? kBt709Weights : kBt601Weights;
}

std::shared_ptr<PictureTexture> blankPicture(Size size) {
    return std::make_shared<PictureTexture>(PictureTexture{.texture = FrameConverter::makeTexture(size)});
}

}  // namespace

void ClipPainter::paint(const VideoFrame& frame, ClipColors colors, PlaneTextures& planes,
                        std::shared_ptr<PictureTexture>& picture) const {
    if (!picture || picture->texture.size() != frame.uprightSize()) picture = blankPicture(frame.uprightSize());
    picture->opaque = frame.opaque;
    picture->noteChange();
    same_.convert(frame, weightsIfUntagged(colors, frame), planes, picture->texture);
}

std::shared_ptr<PictureTexture> ClipPainter::paintSmall(const VideoFrame& frame, ClipColors colors) {
    const Size full = frame.uprightSize();
    const double scale = std::min(1.0, std::sqrt(static_cast<double>(kSmallPixels) / static_cast<double>(full.area())));
    std::shared_ptr<PictureTexture> picture = blankPicture(
        {std::max(static_cast<int>(full.width * scale), 1), std::max(static_cast<int>(full.height * scale), 1)});
    picture->opaque = frame.opaque;
    picture->brightness = brightnessOf(frame);
    shrinking_.convert(frame, weightsIfUntagged(colors, frame), planesOfSmall_, picture->texture);
    return picture;
}

}  // namespace pvj
