#include "render/portal/reference_renderer.hpp"

#include "render/portal/blend_modes.hpp"
#include "render/shader_library.hpp"

namespace pvj {

ReferenceRenderer::ReferenceRenderer()
    : program_(assembleShader(builtInShaders(), "reference.vert"), assembleShader(builtInShaders(), "reference.frag")) {
}

void ReferenceRenderer::draw(const TexturedPlan& frame, const gl::RenderTarget& target) const {
    const FramePlan& plan = frame.plan;
    target.bind();
    glClearColor(static_cast<float>(plan.background.r), static_cast<float>(plan.background.g),
                 static_cast<float>(plan.background.b), 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glBindVertexArray(noAttributes_.name());
    glEnable(GL_BLEND);
    program_.use();
    for (std::size_t index = 0; index < plan.portals.size(); ++index) {
        if (frame.textures[index].count == 0) continue;
        const Portal& portal = plan.portals[index];
        const LayerValues& values = portal.values;
        const PictureTexture& picture = *frame.textures[index].shares().back().picture;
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
        program_.set("placement", {portal.centerX, portal.centerY, portal.halfHeight, target.size().aspect()});
        program_.set("pictureAspect", {picture.aspect});
        useBlend(static_cast<Blend>(values["blend"]));
        glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    }
    glDisable(GL_BLEND);
}

}  // namespace pvj
