#include "render/portal/reference_renderer.hpp"

#include "render/portal/blend_modes.hpp"
#include "render/shader_library.hpp"

namespace pvj {

namespace {

gl::Program referenceProgram(const std::string& fragment) {
    return {assembleShader(builtInShaders(), "reference.vert"), assembleShader(builtInShaders(), fragment)};
}

bool hasOnlyArticleTerms(const Portal& portal, const PortalTextures::Share& share) {
    const LayerValues& values = portal.values;
    const auto isOff = [&values](LayerKey key) { return values[key] == 0; };
    return std::ranges::all_of(
               std::array<LayerKey, 7>{"lift", "deepen", "glow", "shadow", "clean_edge", "pan_x", "pan_y"}, isOff) &&
           values["zoom"] == 1 && values.shape() <= WindowShape::Circle && portal.grade() == Grade{} &&
           portal.haze == 0 && values["brightness_auto"] == 0 && portal.blur == 0 && !share.isText;
}

void setLayerUniforms(const gl::Program& program, const LayerValues& values) {
    for (std::size_t row = 0; row < kLayerTable.size(); ++row) {
        const double* number = &values.numbers[kLayerOffsets[row]];
        if (kLayerTable[row].kind == Kind::Color) {
            program.set(kLayerTable[row].name, {number[0], number[1], number[2]});
        } else {
            program.set(kLayerTable[row].name, {*number});
        }
    }
}

void setField(const gl::Program& program, const PictureTexture* mask) {
    program.set("fieldFacts", {0, 0, 0, 0});
    if (mask == nullptr) return;
    const MaskOutline& outline = *mask->outline;
    mask->texture.bind(1);
    program.setInt("field", 1);
    program.set("fieldFacts", {outline.halfWidth, outline.halfHeight, outline.margin, outline.openings.aspect});
}

}  // namespace

ReferenceRenderer::ReferenceRenderer()
    : article_(referenceProgram("reference.frag")), styled_(referenceProgram("reference_styled.frag")) {}

void ReferenceRenderer::draw(const TexturedPlan& frame, const gl::RenderTarget& target) const {
    const FramePlan& plan = frame.plan;
    target.bind();
    glClearColor(static_cast<float>(plan.background.r), static_cast<float>(plan.background.g),
                 static_cast<float>(plan.background.b), 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glBindVertexArray(noAttributes_.name());
    glEnable(GL_BLEND);
    for (std::size_t index = 0; index < plan.portals.size(); ++index) {
        if (frame.textures[index].count == 0) continue;
        const Portal& portal = plan.portals[index];
        const LayerValues& values = portal.values;
        const PortalTextures::Share& share = frame.textures[index].shares().back();
        const gl::Program& program = hasOnlyArticleTerms(portal, share) ? article_ : styled_;
        program.use();
        share.picture->updateMipmaps();
        share.picture->texture.bind(0);
        setLayerUniforms(program, values);
        setField(program, frame.textures[index].mask);
        program.set("time", {portal.time});
        program.set("placement", {portal.centerX, portal.centerY, portal.halfHeight, target.size().aspect()});
        program.set("fillsOutput", {values["glow"] > 0 || values["shadow"] > 0 ? 1.0 : 0.0});
        program.set("pictureAspect", {share.picture->aspect});
        program.set("isText", {share.isText ? 1.0 : 0.0});
        program.set("gain", {share.isText ? 1 : share.tintIn(portal).r});
        program.set("haze", {portal.haze});
        program.set("hazeColor", {plan.hazeColor.r, plan.hazeColor.g, plan.hazeColor.b});
        program.set("blur", {portal.blur / portal.halfHeight});
        program.set("backgroundAlpha", {plan.background.a});
        useBlend(static_cast<Blend>(values["blend"]));
        glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    }
    glDisable(GL_BLEND);
}

}  // namespace pvj
