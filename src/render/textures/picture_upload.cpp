#include "render/textures/picture_upload.hpp"

namespace pvj {

std::size_t PictureUpload::copySome(std::size_t maxBytes) {
    if (!destination_) {
        const auto levels = static_cast<int>(picture_.levels.size());
        destination_ = std::make_unique<PictureTexture>(
            PictureTexture{.texture = gl::Texture(picture_.levels[0].size, GL_RGBA8, GL_CLAMP_TO_EDGE, levels),
                           .aspect = picture_.aspect,
                           .opaque = picture_.opaque,
                           .duration = picture_.duration,
                           .revision = revision_});
    }
    destination_->texture.bind(0);
    std::size_t copied = 0;
    for (; !isDone(); ++level_, row_ = 0) {
        const Image& image = picture_.levels[level_];
        const std::size_t rowBytes = static_cast<std::size_t>(image.size.width) * 4;
        const auto rowsLeft = static_cast<std::size_t>(image.size.height - row_);
        const std::size_t rows = std::min(rowsLeft, (maxBytes - copied) / rowBytes);
        glTexSubImage2D(GL_TEXTURE_2D, static_cast<GLint>(level_), 0, row_, image.size.width,
                        static_cast<GLsizei>(rows), GL_RGBA, GL_UNSIGNED_BYTE, &image.pixels[row_ * rowBytes]);
        copied += rows * rowBytes;
        row_ += static_cast<int>(rows);
        if (rows < rowsLeft) break;
    }
    return copied;
}

}  // namespace pvj
