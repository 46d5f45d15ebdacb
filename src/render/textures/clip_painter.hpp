#pragma once

#include "render/textures/frame_converter.hpp"
#include "render/textures/picture_texture.hpp"

namespace pvj {

/// Makes the pictures of playing clips from their frames. Engine thread only.
class ClipPainter {
public:
    /// A picture that only stands in, or changes seldom, has at most so many pixels.
    static constexpr std::size_t kSmallPixels = std::size_t{640} * 360;

    explicit ClipPainter(ProgramCache& programs)
        : same_(programs, FrameConverter::Scale::Same), shrinking_(programs, FrameConverter::Scale::Shrinks) {}

    /// At the frame's own size. It makes a new picture unless there is one of that size. `planes` is scratch space.
    void paint(const VideoFrame& frame, ClipColors colors, PlaneTextures& planes,
               std::shared_ptr<PictureTexture>& picture) const;
    std::shared_ptr<PictureTexture> paintSmall(const VideoFrame& frame, ClipColors colors);

private:
    FrameConverter same_, shrinking_;
    PlaneTextures planesOfSmall_;
};

}  // namespace pvj
