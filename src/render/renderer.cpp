#include "render/renderer.hpp"

#include "render/color_grade.hpp"

namespace pvj {
namespace {

void setExtent(const gl::Program& program, Size drawn, Size whole) {
    program.set("uSceneExtent",
                {static_cast<double>(drawn.width) / whole.width, static_cast<double>(drawn.height) / whole.height});
}

}  // namespace

Renderer::Renderer(const ShaderFiles& files)
    : portals_(files),
      trails_(buildProgram(files, "fullscreen.vert", "trails.frag")),
      output_(buildProgram(files, "fullscreen.vert", "output.frag")) {}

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
    if (plan.trailSeconds <= 0) trail_.reset();
    if (pixels == surface.size && !surface.keepsAlpha && plan.trailSeconds <= 0 && plan.grade == Grade{}) {
        portals_.drawFinished(plan, pictures, *scene_, surface.framebuffer);
        return;
    }
    portals_.draw(plan, pictures, *scene_, pixels, surface.size.aspect());

    glBindVertexArray(noAttributes_.name());
    if (plan.trailSeconds > 0) addToTrail(plan, pixels);

    glBindFramebuffer(GL_FRAMEBUFFER, surface.framebuffer);
    glViewport(0, 0, surface.size.width, surface.size.height);

    output_.use();
    output_.set("uLevel", {plan.level});
    output_.set("uLeastAlpha", {surface.keepsAlpha ? 0.0 : 1.0});
    output_.setMat3("uGrade", gradeMatrix(plan.grade));
    setExtent(output_, trail_ ? surface.size : pixels, surface.size);
    (trail_ ? trail_ : scene_)->texture().bind(0);
    drawFullscreen();
}

void Renderer::addToTrail(const FramePlan& plan, Size pixels) {
    const bool continues = trail_ && trail_->size() == scene_->size();
    if (continues && plan.seconds == 0) return;
    for (std::unique_ptr<gl::Target>* target : {&trail_, &spareTrail_}) {
        if (!*target || (*target)->size() != scene_->size())
            *target = std::make_unique<gl::Target>(scene_->size(), GL_RGBA16);
    }
    const Color& back = plan.background;
    const double seconds = std::min(std::abs(plan.seconds), 60.0);
    spareTrail_->bind();
    scene_->texture().bind(0);
    trail_->texture().bind(1);
    trails_.use();
    trails_.setInt("uPrevious", 1);
    setExtent(trails_, pixels, scene_->size());
    trails_.set("uBackground", {back.r * back.a, back.g * back.a, back.b * back.a, back.a});
    trails_.set("uKept", {continues ? std::exp(-seconds / plan.trailSeconds) : 0});
    trails_.set("uZoom", {std::exp(plan.trailZoom * std::min(seconds, 1.0))});
    drawFullscreen();
    std::swap(trail_, spareTrail_);
}

Image readPixels(Size size) {
    Image image{size, std::vector<std::uint8_t>(size.area() * 4)};
    glReadPixels(0, 0, size.width, size.height, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
    flipRows(image);
    return image;
}

}  // namespace pvj
