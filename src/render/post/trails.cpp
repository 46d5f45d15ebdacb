#include "render/post/trails.hpp"

namespace pvj {

Trails::Trails(ProgramCache& programs)
    : program_(programs.add({.fragment = "trails.frag", .samplers = {{"uPrevious", 1}}})) {}

Canvas Trails::add(const Canvas& scene, const FramePlan& plan) {
    const Size size = scene.texture->size();
    const bool continues = trail_ && trail_->size() == size;
    const bool isFrozen = continues && plan.seconds == 0;
    if (!isFrozen) {
        const Color& back = plan.background;
        const double seconds = std::min(std::abs(plan.seconds), 60.0);
        gl::resized(trail_, size, GL_RGBA16);
        gl::resized(spare_, size, GL_RGBA16).bind();
        scene.texture->bind(0);
        trail_->texture().bind(1);
        program_->use();
        scene.setExtent(program_.program);
        program_->set("uBackground", {back.r * back.a, back.g * back.a, back.b * back.a, back.a});
        program_->set("uKept", {continues ? std::exp(-seconds / plan.trailSeconds) : 0});
        program_->set("uZoom", {std::exp(plan.trailZoom * std::min(seconds, 1.0))});
        program_.drawFullscreen();
        std::swap(trail_, spare_);
    }
    return {.texture = &trail_->texture(), .used = size};
}

}  // namespace pvj
