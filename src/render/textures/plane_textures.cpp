#include "render/textures/plane_textures.hpp"

namespace pvj {
namespace {

GLenum textureFormatOf(PlaneFormat format) {
    switch (format) {
        case PlaneFormat::Gray8: return GL_R8;
        case PlaneFormat::Gray16: return GL_R16;
        case PlaneFormat::Pair8: return GL_RG8;
        case PlaneFormat::Pair16: return GL_RG16;
        case PlaneFormat::Bc1: return GL_COMPRESSED_RGB_S3TC_DXT1_EXT;
        case PlaneFormat::Bc3: return GL_COMPRESSED_RGBA_S3TC_DXT5_EXT;
        case PlaneFormat::Bc4: return GL_COMPRESSED_RED_RGTC1;
        case PlaneFormat::Bc7: return GL_COMPRESSED_RGBA_BPTC_UNORM_ARB;
        default: return GL_RGBA8;
    }
}

GLenum channelsOf(PlaneFormat format) {
    if (format == PlaneFormat::Rgba8) return GL_RGBA;
    return format == PlaneFormat::Pair8 || format == PlaneFormat::Pair16 ? GL_RG : GL_RED;
}

GLenum sampleTypeOf(PlaneFormat format) {
    return format == PlaneFormat::Gray16 || format == PlaneFormat::Pair16 ? GL_UNSIGNED_SHORT : GL_UNSIGNED_BYTE;
}

/// Drivers copy fastest from round offsets.
std::size_t paddedBytes(const VideoPlane& plane) {
    constexpr std::size_t kAlignment = 256;
    return (plane.byteCount() + kAlignment - 1) / kAlignment * kAlignment;
}

/// From the bound buffer to the bound texture.
void fetchPlane(const VideoPlane& plane, std::size_t offset) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes a buffer offset as a pointer
    const auto* start = reinterpret_cast<const void*>(offset);
    const Size size = plane.size;
    if (isCompressed(plane.format)) {
        glCompressedTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, size.width, size.height, textureFormatOf(plane.format),
                                  static_cast<GLsizei>(plane.byteCount()), start);
        return;
    }
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, static_cast<GLint>(plane.stride / unitBytes(plane.format)));
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, size.width, size.height, channelsOf(plane.format),
                    sampleTypeOf(plane.format), start);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
}

}  // namespace

bool PlaneTextures::canHold(const VideoFrame& frame) {
    const PlaneFormat format = frame.planes.front().format;
    if (format == PlaneFormat::Bc7) return GLAD_GL_ARB_texture_compression_bptc != 0;
    return !isCompressed(format) || GLAD_GL_EXT_texture_compression_s3tc != 0;
}

void PlaneTextures::makeTextures(const VideoFrame& frame) {
    for (std::size_t index = 0; index < frame.planes.size(); ++index) {
        const Size size = frame.planes[index].size;
        const GLenum format = textureFormatOf(frame.planes[index].format);
        if (index == textures_.size()) textures_.emplace_back(size, format);
        if (textures_[index].size() != size || textures_[index].format() != format)
            textures_[index] = gl::Texture(size, format);
    }
}

std::uint8_t* PlaneTextures::mapBuffer(std::size_t bytes) {
    const bool isFree = bytes == bufferBytes_ && fetched_ && fetched_->isPassed();
    fetched_.reset();
    bufferBytes_ = bytes;
    const auto size = static_cast<GLsizeiptr>(bytes);
    if (!isFree) glBufferData(GL_PIXEL_UNPACK_BUFFER, size, nullptr, GL_STREAM_DRAW);
    const GLbitfield access = GL_MAP_WRITE_BIT | (isFree ? GL_MAP_UNSYNCHRONIZED_BIT : GL_MAP_INVALIDATE_BUFFER_BIT);
    return static_cast<std::uint8_t*>(glMapBufferRange(GL_PIXEL_UNPACK_BUFFER, 0, size, access));
}

void PlaneTextures::upload(const VideoFrame& frame, ParallelCopier& copier) {
    makeTextures(frame);
    std::size_t total = 0;
    for (const VideoPlane& plane : frame.planes) total += paddedBytes(plane);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer_.name());
    std::uint8_t* mapped = mapBuffer(total);
    // Without memory for the buffer, the textures keep the frame that they have.
    if (mapped != nullptr) {
        std::vector<ParallelCopier::Block> blocks;
        for (const VideoPlane& plane : frame.planes) {
            blocks.push_back({.from = {plane.data, plane.byteCount()}, .to = mapped});
            mapped += paddedBytes(plane);
        }
        copier.copy(blocks);
        glUnmapBuffer(GL_PIXEL_UNPACK_BUFFER);
        std::size_t offset = 0;
        for (std::size_t index = 0; index < frame.planes.size(); ++index) {
            textures_[index].bind(0);
            fetchPlane(frame.planes[index], offset);
            offset += paddedBytes(frame.planes[index]);
        }
        fetched_.emplace();
    }
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
}

}  // namespace pvj
