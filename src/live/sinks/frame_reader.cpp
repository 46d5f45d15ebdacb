#include "live/sinks/frame_reader.hpp"

namespace pvj {

/// Leaves the copy bound. The copy has no alpha channel, so its pixels read back opaque.
void FrameReader::copyUpright(const FinishedFrame& frame, Size size) {
    gl::resized(upright_, size, GL_RGB8).bind();
    const Size from = frame.size;
    Size fitted = size;
    // A difference of a pixel or two comes from rounding to an even size, and is stretched away.
    if (std::abs(from.aspect() / size.aspect() - 1) > 0.01) {
        const double scale = std::min(1.0 * size.width / from.width, 1.0 * size.height / from.height);
        fitted = {static_cast<int>(from.width * scale), static_cast<int>(from.height * scale)};
        constexpr std::array kBlack{0.0F, 0.0F, 0.0F, 1.0F};
        glClearBufferfv(GL_COLOR, 0, kBlack.data());
    }
    const int left = (size.width - fitted.width) / 2;
    const int top = (size.height - fitted.height) / 2;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, frame.framebuffer);
    glBlitFramebuffer(0, 0, from.width, from.height, left, top + fitted.height, left + fitted.width, top,
                      GL_COLOR_BUFFER_BIT, from == fitted ? GL_NEAREST : GL_LINEAR);
    upright_->bind();
}

bool FrameReader::start(const FinishedFrame& frame, Size size, LentFrame::Order order) {
    if (!readback_.hasFreeBuffer()) return false;
    copyUpright(frame, size);
    const GLenum format = order == LentFrame::Order::Rgba ? GL_RGBA : GL_BGRA;
    readback_.start({.size = size, .format = format, .time = frame.time});
    return true;
}

std::vector<LentFrame> FrameReader::collect() {
    std::vector<LentFrame> frames;
    for (auto& [request, bytes] : readback_.collect()) {
        const auto order = request.format == GL_RGBA ? LentFrame::Order::Rgba : LentFrame::Order::Bgra;
        frames.push_back({.bytes = std::move(bytes), .size = request.size, .order = order, .time = request.time});
    }
    return frames;
}

}  // namespace pvj
