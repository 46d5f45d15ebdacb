#pragma once

#include "picture/picture.hpp"
#include "render/textures/frame_converter.hpp"
#include "render/textures/picture_texture.hpp"

namespace pvj {

/// Copies a decoded picture to the GPU some rows at a time, so that a large one costs no frame.
class PictureUpload {
public:
    PictureUpload(Picture picture, Revision revision) : picture_(std::move(picture)), revision_(revision) {}

    /// Copies at most `maxBytes`, and returns how many it did. A clip's first frame goes whole, as its others will.
    std::size_t copySome(std::size_t maxBytes, const FrameConverter& converter);
    bool isDone() const { return destination_ && level_ == picture_.levels.size(); }
    std::unique_ptr<PictureTexture> takeTexture() { return std::move(destination_); }

private:
    void makeDestination();
    std::size_t copyRows(std::size_t maxBytes);

    Picture picture_;
    Revision revision_;
    std::unique_ptr<PictureTexture> destination_;
    std::size_t level_ = 0;
    int row_ = 0;
};

}  // namespace pvj
