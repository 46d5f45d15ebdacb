#include "render/portal/reference_renderer.hpp"

namespace pvj {

ReferenceRenderer::ReferenceRenderer() : program_(buildProgram(builtInShaders(), "reference.vert", "reference.frag")) {}

void ReferenceRenderer::draw(const FramePlan& plan, const PictureCache& pictures, const Surface& surface) const {
    glBindFramebuffer(GL_FRAMEBUFFER, surface.framebuffer);
    glViewport(0, 0, surface.size.width, surface.size.height);
    glClearColor(static_cast<float>(plan.background.r), static_cast<float>(plan.background.g),
                 static_cast<float>(plan.background.b), 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glBindVertexArray(noAttributes_.name());
    glEnable(GL_BLEND);
    program_.use();
    for (const Portal& portal : plan.portals) {
        const LayerValues& values = portal.values;
        const PictureTexture& picture = pictures[portal.pictures[portal.pictureCount - 1].id];
        picture.texture.bind(0);
        for (std::size_t row = 0; row < kLayerTable.size(); ++row) {
            const double* number = &values.numbers[kLayerOffsets[row]];
            if (kLayerTable[row].kind == Kind::Color) {
                program_.set(kLayerTable[row].name, {number[0], number[1], number[2]});
            } else {
                program_.set(kLayerTable[row].name, {*number});
            }
        }
        program_.set("time", {portal.time});
        program_.set("placement", {portal.centerX, portal.centerY, portal.halfHeight, surface.size.aspect()});
        program_.set("pictureAspect", {picture.aspect});
        useBlend(static_cast<Blend>(values["blend"]));
        glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    }
    glDisable(GL_BLEND);
}

}  // namespace pvj
