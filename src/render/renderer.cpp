#include "render/renderer.hpp"

namespace pvj {

Renderer::Renderer(const ShaderFiles& files)
    : portals_(files), output_(buildProgram(files, "fullscreen.vert", "output.frag")) {}

void Renderer::draw(const FramePlan& plan, const PictureCache& pictures, const Surface& surface) {
    // Portals mix with more than 8 bits, or dark fog would band before the dither could help.
    const GLenum format = surface.keepsAlpha ? GL_RGBA16 : GL_RGB10_A2;
    if (!scene_ || scene_->size() != surface.size || scene_->texture().format() != format) {
        scene_ = std::make_unique<gl::Target>(surface.size, format);
    }
    const auto scaled = [&surface](int side) {
        return std::max(1, static_cast<int>(std::lround(side * surface.renderScale)));
    };
    const Size pixels{scaled(surface.size.width), scaled(surface.size.height)};
    if (pixels == surface.size && !surface.keepsAlpha) {
        portals_.drawFinished(plan, pictures, *scene_, surface.framebuffer);
        return;
    }
    portals_.draw(plan, pictures, *scene_, pixels, surface.size.aspect());

    glBindFramebuffer(GL_FRAMEBUFFER, surface.framebuffer);
    glViewport(0, 0, surface.size.width, surface.size.height);
    glBindVertexArray(noAttributes_.name());

    output_.use();
    output_.set("uLevel", {plan.level});
    output_.set("uLeastAlpha", {surface.keepsAlpha ? 0.0 : 1.0});
    output_.set("uSceneExtent", {static_cast<double>(pixels.width) / surface.size.width,
                                 static_cast<double>(pixels.height) / surface.size.height});
    scene_->texture().bind(0);
    drawFullscreen();
}

Image readPixels(Size size) {
    Image image{size, std::vector<std::uint8_t>(size.area() * 4)};
    glReadPixels(0, 0, size.width, size.height, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
    flipRows(image);
    return image;
}

}  // namespace pvj
