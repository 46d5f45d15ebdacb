#include "render/outputs/mask_texture.hpp"

#include "venue/slice.hpp"

namespace pvj {

void MaskTexture::update(const Masks& masks, Size window) {
    if (masks.polygons.empty()) return target_.reset();
    if (target_ && target_->size() == window && masks == masks_) return;
    masks_ = masks;
    gl::resized(target_, window, GL_R8).bind();
    constexpr std::array kOpen{1.0F, 1.0F, 1.0F, 1.0F};
    glClearBufferfv(GL_COLOR, 0, kOpen.data());
    glEnable(GL_BLEND);
    glBlendFunc(GL_ZERO, GL_SRC_COLOR);
    glEnable(GL_SCISSOR_TEST);
    for (const PointList& polygon : masks.polygons) drawPolygon(polygon, window);
    glDisable(GL_SCISSOR_TEST);
    glDisable(GL_BLEND);
}

void MaskTexture::drawPolygon(const PointList& polygon, Size window) const {
    std::vector<float> sides;
    for (std::size_t at = 0; at < polygon.size(); ++at) {
        const Point from = polygon[at], to = polygon[(at + 1) % polygon.size()];
        for (const double number : {from.x * window.aspect(), from.y, to.x * window.aspect(), to.y})
            sides.push_back(static_cast<float>(number));
    }
    const Crop bounds = boundsOf(polygon);
    const double margin = masks_.softness * window.height + 2;
    glScissor(static_cast<int>(bounds.left * window.width - margin),
              static_cast<int>((1 - bounds.bottom()) * window.height - margin),
              static_cast<int>(bounds.width * window.width + 2 * margin),
              static_cast<int>(bounds.height * window.height + 2 * margin));
    const gl::Program& program = program_->program;
    program.use();
    program.setVec4s("uPoints", sides);
    program.setInt("uCount", static_cast<int>(polygon.size()));
    program.set("uHeight", {1.0 * window.height});
    program.set("uSoftness", {masks_.softness});
    program_->drawFullscreen();
}

}  // namespace pvj
