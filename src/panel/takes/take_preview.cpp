#include "panel/takes/take_preview.hpp"

#include <fmt/format.h>
#include "base/text.hpp"

namespace pvj {

TakePreview::TakePreview(const Path& take, Size size)
    : size_(size), process_({"scrub", take, "--size", toText(size)}) {}

void TakePreview::show(double seconds) {
    process_.poll();
    std::string& bytes = process_.output();
    if (bytes.size() >= size_.area() * 4) {
        if (!texture_) texture_.emplace(size_, GL_RGBA8);
        texture_->bind(0);
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, size_.width, size_.height, GL_RGBA, GL_UNSIGNED_BYTE, bytes.data());
        bytes.clear();
        shown_ = std::exchange(asked_, std::nullopt);
    }
    if (asked_ || shown_ == seconds) return;
    asked_ = seconds;
    process_.send(fmt::format("{:.4f}", seconds));
}

}  // namespace pvj
