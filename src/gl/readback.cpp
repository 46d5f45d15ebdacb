#include "gl/readback.hpp"

#include <algorithm>
#include <utility>

namespace pvj::gl {

bool Readback::hasFreeBuffer() const {
    return slots_.size() < maxBuffers_ || std::ranges::any_of(slots_, isFree);
}

void Readback::start(const Request& request) {
    const auto free = std::ranges::find_if(slots_, isFree);
    Slot& slot = free != slots_.end() ? *free : slots_.emplace_back();
    const std::size_t byteCount = request.size.area() * request.bytesPerPixel;
    glBindBuffer(GL_PIXEL_PACK_BUFFER, slot.buffer.name());
    if (std::exchange(slot.isMapped, false)) glUnmapBuffer(GL_PIXEL_PACK_BUFFER);
    if (std::exchange(slot.byteCount, byteCount) != byteCount)
        glBufferData(GL_PIXEL_PACK_BUFFER, static_cast<GLsizeiptr>(byteCount), nullptr, GL_STREAM_READ);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(request.x, request.y, request.size.width, request.size.height, request.format, request.type, nullptr);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    slot.isBusy = true;
    readings_.push_back({.slot = &slot, .request = request});
}

std::vector<Readback::Result> Readback::collect() {
    std::vector<Result> results;
    for (; !readings_.empty() && readings_.front().done.isPassed(); readings_.pop_front()) {
        Slot& slot = *readings_.front().slot;
        glBindBuffer(GL_PIXEL_PACK_BUFFER, slot.buffer.name());
        const void* bytes =
            glMapBufferRange(GL_PIXEL_PACK_BUFFER, 0, static_cast<GLsizeiptr>(slot.byteCount), GL_MAP_READ_BIT);
        glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
        slot.isMapped = bytes != nullptr;
        const auto release = [&slot](const std::uint8_t* /*bytes*/) { slot.isBusy = false; };
        std::shared_ptr<const std::uint8_t> lent(static_cast<const std::uint8_t*>(bytes), release);
        if (lent) results.push_back({.request = readings_.front().request, .bytes = std::move(lent)});
    }
    return results;
}

void Readback::clear() {
    readings_.clear();
    slots_.clear();
}

}  // namespace pvj::gl
