#include "gl/readback.hpp"

namespace pvj::gl {

Readback::Readback(int x, int y, Size size, Layout layout) : size_(size), bytes_(size.area() * layout.bytesPerPixel) {
    glBindBuffer(GL_PIXEL_PACK_BUFFER, buffer_.name());
    glBufferData(GL_PIXEL_PACK_BUFFER, static_cast<GLsizeiptr>(bytes_), nullptr, GL_STREAM_READ);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(x, y, size.width, size.height, layout.format, layout.type, nullptr);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    fence_.emplace();
}

bool Readback::ready() const {
    return fence_->isPassed();
}

std::vector<std::uint8_t> Readback::take() const {
    std::vector<std::uint8_t> bytes(bytes_);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, buffer_.name());
    glGetBufferSubData(GL_PIXEL_PACK_BUFFER, 0, static_cast<GLsizeiptr>(bytes_), bytes.data());
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    return bytes;
}

}  // namespace pvj::gl
