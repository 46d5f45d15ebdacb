#include "render/textures/picture_texture.hpp"
#include "gl/draw_profile.hpp"

#include <atomic>

namespace pvj {

std::uint64_t PictureTexture::newSerial() {
    // Of the whole process, since the engine and the panel each make pictures.
    static std::atomic<std::uint64_t> last = 0;
    return ++last;
}

void PictureTexture::noteChange() {
    serial = newSerial();
    isSoftCopyCurrent = false;
}

void PictureTexture::updateMipmaps() const {
    if (std::exchange(areMipmapsCurrent, true)) return;
    texture.bind(0);
    const gl::ProfiledDraw profiled("mipmaps");
    glGenerateMipmap(GL_TEXTURE_2D);
}

void PortalTextures::shareOutWeights() {
    double total = 0;
    for (const Share& share : shares()) total += share.weight;
    for (Share& share : slots) share.weight /= total > 0 ? total : 1;
}

void PortalTextures::dropMissing() {
    const std::size_t before = std::exchange(count, 0);
    for (std::size_t slot = 0; slot < before; ++slot) {
        if (slots[slot].picture != nullptr) slots[count++] = slots[slot];
    }
    if (count < before) shareOutWeights();
}

}  // namespace pvj
