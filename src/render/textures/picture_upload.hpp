#pragma once

#include "picture/picture.hpp"
#include "render/textures/picture_texture.hpp"

namespace pvj {

/// Copies a decoded picture to the GPU some rows at a time, so that a large one costs no frame.
class PictureUpload {
public:
    PictureUpload(Picture picture, Revision revision) : picture_(std::move(picture)), revision_(revision) {}

    /// Copies at most `maxBytes`, and returns how many it did.
    std::size_t copySome(std::size_t maxBytes);
    bool isDone() const { return level_ == picture_.levels.size(); }
    std::unique_ptr<PictureTexture> takeTexture() { return std::move(destination_); }

private:
    Picture picture_;
    Revision revision_;
    std::unique_ptr<PictureTexture> destination_;
    std::size_t level_ = 0;
    int row_ = 0;
};

}  // namespace pvj
