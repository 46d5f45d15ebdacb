#include "live/sending/readback_ring.hpp"

namespace pvj {

/// Leaves the copy bound. It has no alpha, so it reads back opaque.
void ReadbackRing::copyUpright(const gl::RenderTarget& source, Size size) {
    gl::resized(upright_, size, GL_RGB8).bind();
    const Size from = source.size();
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
    glBindFramebuffer(GL_READ_FRAMEBUFFER, source.framebuffer());
    glBlitFramebuffer(0, 0, from.width, from.height, left, top + fitted.height, left + fitted.width, top,
                      GL_COLOR_BUFFER_BIT, from == fitted ? GL_NEAREST : GL_LINEAR);
    upright_->bind();
}

bool ReadbackRing::start(const gl::RenderTarget& source, const Wish& wish) {
    auto* slot = std::ranges::find_if(slots_, [](const Slot& one) { return !one.isBusy; });
    if (slot == slots_.end()) return false;
    copyUpright(source, wish.size);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, slot->buffer.name());
    if (std::exchange(slot->isMapped, false)) glUnmapBuffer(GL_PIXEL_PACK_BUFFER);
    if (std::exchange(slot->size, wish.size) != wish.size)
        glBufferData(GL_PIXEL_PACK_BUFFER, static_cast<GLsizeiptr>(wish.size.area() * 4), nullptr, GL_STREAM_READ);
    glReadPixels(0, 0, wish.size.width, wish.size.height, wish.order == LentFrame::Order::Rgba ? GL_RGBA : GL_BGRA,
                 GL_UNSIGNED_BYTE, nullptr);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    slot->isBusy = true;
    readings_.push_back({.slot = slot, .wish = wish});
    return true;
}

std::vector<LentFrame> ReadbackRing::collect() {
    std::vector<LentFrame> frames;
    for (; !readings_.empty() && readings_.front().done.isPassed(); readings_.pop_front()) {
        Slot& slot = *readings_.front().slot;
        const Wish& wish = readings_.front().wish;
        glBindBuffer(GL_PIXEL_PACK_BUFFER, slot.buffer.name());
        const void* bytes =
            glMapBufferRange(GL_PIXEL_PACK_BUFFER, 0, static_cast<GLsizeiptr>(slot.size.area() * 4), GL_MAP_READ_BIT);
        glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
        slot.isMapped = bytes != nullptr;
        const auto giveBack = [&slot](const std::uint8_t* /*bytes*/) { slot.isBusy = false; };
        std::shared_ptr<const std::uint8_t> lent(static_cast<const std::uint8_t*>(bytes), giveBack);
        if (lent)
            frames.push_back({.bytes = std::move(lent), .size = wish.size, .order = wish.order, .time = wish.time});
    }
    return frames;
}

}  // namespace pvj
