#include "render/portal/picture_lights.hpp"

namespace pvj {

PictureLights::PictureLights(ProgramCache& programs)
    : program_(programs.add({.fragment = "picture_light.frag"})),
      target_({static_cast<int>(kMaxPortals), 1}, GL_RGBA8) {}

void PictureLights::beginFrame() {
    texels_.clear();
    texelsDrawn_ = 0;
}

int PictureLights::texelFor(const PortalTextures& textures) {
    Mix mix{};
    for (std::size_t slot = 0; slot < textures.count; ++slot)
        mix[slot] = {textures.slots[slot].picture, textures.slots[slot].weight};
    return texels_.try_emplace(mix, static_cast<int>(texels_.size() % kMaxPortals)).first->second;
}

void PictureLights::draw() {
    const int firstNew = std::exchange(texelsDrawn_, static_cast<int>(texels_.size()));
    if (firstNew == texelsDrawn_) return;
    target_.bind();
    glClearColor(0, 0, 0, 0);
    if (firstNew == 0) glClear(GL_COLOR_BUFFER_BIT);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    program_->use();
    for (const auto& [mix, texel] : texels_) {
        if (texel < firstNew) continue;
        glViewport(texel, 0, 1, 1);
        for (const auto& [picture, weight] : mix) {
            if (picture == nullptr) continue;
            picture->updateMipmaps();
            picture->texture.bind(0);
            program_->set("uWeight", {weight});
            program_.drawFullscreen();
        }
    }
    glDisable(GL_BLEND);
}

}  // namespace pvj
