#include "render/portal/picture_lights.hpp"

namespace pvj {

PictureLights::PictureLights(ProgramCache& programs)
    : program_(programs.add({.fragment = "picture_light.frag"})),
      target_({static_cast<int>(kMaxPortals), 1}, GL_RGBA8) {}

int PictureLights::texelFor(const PortalTextures& textures) {
    Mix mix{};
    for (std::size_t slot = 0; slot < textures.count; ++slot)
        mix[slot] = {textures.slots[slot].picture, textures.slots[slot].weight};
    return texels_.try_emplace(mix, static_cast<int>(texels_.size() % kMaxPortals)).first->second;
}

void PictureLights::draw() const {
    if (texels_.empty()) return;
    target_.bind();
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    program_->use();
    for (const auto& [mix, texel] : texels_) {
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
