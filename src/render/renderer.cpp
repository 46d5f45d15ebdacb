#include "render/renderer.hpp"

#include <fmt/core.h>

#include "render/color_grade.hpp"

namespace pvj {
namespace {

gl::Program buildOutput(const ShaderFiles& files, bool projected, bool testCard) {
    return buildProgram(files, "fullscreen.vert", "output.frag",
                        fmt::format("#define PROJECTED {:d}\n#define TEST_CARD {:d}\n", projected, testCard));
}

std::array<float, 9> byColumns(const std::array<double, 9>& rows) {
    std::array<float, 9> columns{};
    for (std::size_t at = 0; at < 9; ++at) columns[at] = static_cast<float>(rows[at % 3 * 3 + at / 3]);
    return columns;
}

void setExtent(const gl::Program& program, Size drawn, Size whole) {
    program.set("uSceneExtent",
                {static_cast<double>(drawn.width) / whole.width, static_cast<double>(drawn.height) / whole.height});
}

}  // namespace

Renderer::Renderer(const ShaderFiles& files)
    : portals_(files),
      trails_(buildProgram(files, "fullscreen.vert", "trails.frag")),
      output_(buildOutput(files, false, false)),
      projectedOutput_(buildOutput(files, true, false)),
      testCard_(buildOutput(files, true, true)),
      limiter_(files) {}

void Renderer::draw(const FramePlan& plan, const PictureCache& pictures, const Surface& surface) {
    if (!surface.limitsFlashes) return drawUnlimited(plan, pictures, surface);
    Surface inner = surface;
    inner.framebuffer = limiter_.input(surface.size);
    drawUnlimited(plan, pictures, inner);
    glBindVertexArray(noAttributes_.name());
    limiter_.limit(surface.framebuffer, surface.seconds);
}

void Renderer::drawUnlimited(const FramePlan& plan, const PictureCache& pictures, const Surface& surface) {
    // Portals mix with more than 8 bits, or dark fog would band before the dither could help.
    const Size canvas = surface.projection.canvasSize(surface.size);
    const gl::RenderTarget& scene = gl::resized(scene_, canvas, surface.keepsAlpha ? GL_RGBA16 : GL_RGB10_A2);
    const auto scaled = [&surface](int side) {
        return std::max(1, static_cast<int>(std::lround(side * surface.renderScale)));
    };
    const Size pixels{scaled(canvas.width), scaled(canvas.height)};
    if (plan.trailSeconds <= 0) trail_.reset();

    const bool isPlain = surface.projection == Projection{} && !surface.testCard && !surface.keepsAlpha &&
                         plan.trailSeconds <= 0 && plan.grade == Grade{};
    if (isPlain && pixels == surface.size) return portals_.drawFinished(plan, pictures, scene, surface.framebuffer);
    portals_.draw(plan, pictures, scene, pixels, canvas.aspect());
    glBindVertexArray(noAttributes_.name());
    if (plan.trailSeconds > 0) addToTrail(plan, pixels);
    finish(plan, surface, pixels);
}

void Renderer::finish(const FramePlan& plan, const Surface& surface, Size pixels) {
    const Projection& projection = surface.projection;
    const gl::Program& program = surface.testCard ? testCard_ : projection == Projection{} ? output_ : projectedOutput_;
    glBindFramebuffer(GL_FRAMEBUFFER, surface.framebuffer);
    glViewport(0, 0, surface.size.width, surface.size.height);
    program.use();
    program.set("uLevel", {plan.level});
    program.set("uLeastAlpha", {surface.keepsAlpha ? 0.0 : 1.0});
    program.setMat3("uGrade", gradeMatrix(plan.grade));
    program.setMat3("uToQuad", byColumns(projection.outputToQuad()));
    program.setMat3("uToCanvas", byColumns(projection.quadToCanvas(surface.size)));
    program.set("uSoftEdges",
                {projection.softEdges[0], projection.softEdges[1], projection.softEdges[2], projection.softEdges[3]});
    program.set("uTone", {1 / projection.gamma, projection.blackLevel});
    program.set("uAspect", {scene_->size().aspect()});
    setExtent(program, trail_ ? scene_->size() : pixels, scene_->size());
    (trail_ ? trail_ : scene_)->texture().bind(0);
    drawFullscreen();
}

void Renderer::addToTrail(const FramePlan& plan, Size pixels) {
    const bool continues = trail_ && trail_->size() == scene_->size();
    if (continues && plan.seconds == 0) return;
    gl::resized(trail_, scene_->size(), GL_RGBA16);
    const Color& back = plan.background;
    const double seconds = std::min(std::abs(plan.seconds), 60.0);
    gl::resized(spareTrail_, scene_->size(), GL_RGBA16).bind();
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
