#include "render/textures/picture_upload.hpp"

namespace pvj {

void PictureUpload::makeDestination() {
    const std::optional<Picture::FirstFrame>& first = picture_.firstFrame;
    const Size size = first ? first->size : picture_.levels[0].size;
    destination_ = std::make_unique<PictureTexture>(
        PictureTexture{.texture = picture_.mask ? gl::Texture(size, GL_R32F) : FrameConverter::makeTexture(size),
                       .aspect = picture_.aspect,
                       .opaque = first ? first->frame->opaque : picture_.opaque,
                       .duration = picture_.duration,
                       .load = picture_.load,
                       .revision = revision_,
                       .outline = picture_.mask,
                       .brightness = first ? brightnessOf(*first->frame) : picture_.brightness,
                       .colors = picture_.colors,
                       .isBottomUp = picture_.isForShader,
                       .isForShader = picture_.isForShader});
    // Mipmaps blend in a level of up to half the size shown. A photo does not mind that, but a logo's edge does.
    constexpr float kSharperLevels = -0.75F;
    if (picture_.isDrawing) glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_LOD_BIAS, kSharperLevels);
}

std::size_t PictureUpload::copySome(std::size_t maxBytes, const FrameConverter& converter) {
    if (!destination_) makeDestination();
    if (!picture_.firstFrame) return copyRows(maxBytes);
    const VideoFrame& frame = *picture_.firstFrame->frame;
    PlaneTextures planes;
    converter.convert(frame, frame.color.usualWeights, planes, destination_->texture);
    return frame.byteCount();
}

std::size_t PictureUpload::copyRows(std::size_t maxBytes) {
    destination_->texture.bind(0);
    const GLenum format = picture_.mask ? GL_RED : GL_RGBA;
    const GLenum type = picture_.mask ? GL_FLOAT : GL_UNSIGNED_BYTE;
    std::size_t copied = 0;
    for (; !isDone(); ++level_, row_ = 0) {
        const Image& image = picture_.levels[level_];
        const std::size_t rowBytes = static_cast<std::size_t>(image.size.width) * 4;
        const auto rowsLeft = static_cast<std::size_t>(image.size.height - row_);
        const std::size_t rows = std::min(rowsLeft, (maxBytes - copied) / rowBytes);
        glTexSubImage2D(GL_TEXTURE_2D, static_cast<GLint>(level_), 0, row_, image.size.width,
                        static_cast<GLsizei>(rows), format, type, &image.pixels[row_ * rowBytes]);
        copied += rows * rowBytes;
        row_ += static_cast<int>(rows);
        if (rows < rowsLeft) break;
    }
    return copied;
}

}  // namespace pvj
