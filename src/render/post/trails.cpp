#include "render/post/trails.hpp"

namespace pvj {

Trails::Trails(ProgramCache& programs)
    : program_(programs.add({.fragment = "trails.frag", .samplers = {{"uPrevious", 1}}})) {}

Canvas Trails::add(const Canvas& scene, const FramePlan& plan) {
    const Size size = scene.texture->size();
    const GLenum format = scene.texture->format();
    const bool continues = trail_ && trail_->size() == size && trail_->texture().format() == format;
    const bool isFrozen = continues && plan.seconds == 0;
    if (!isFrozen) {
        const Color& back = plan.background;
        const double seconds = std::min(std::abs(plan.seconds), 60.0);
        gl::resized(trail_, size, format);
        gl::resized(spare_, size, format).bind();
        trail_->texture().bind(1);
        program_->use();
        scene.bindFor(program_.program);
        program_->set("uPixel", {1.0 / size.width, 1.0 / size.height});
        program_->set("uBackground", {back.r * back.a, back.g * back.a, back.b * back.a, back.a});
        program_->set("uKept", {continues ? std::exp(-seconds / plan.trailSeconds) : 0});
        program_->set("uShrink", {std::exp(-plan.trailZoom * std::min(seconds, 1.0))});
        roundingPhase_ = continues ? wrap(roundingPhase_ + std::numbers::phi, 1) : 0;
        program_->set("uRounding", {roundingPhase_, 0.998 / (format == GL_RGB10_A2 ? 1023 : 65535)});
        program_.drawFullscreen();
        std::swap(trail_, spare_);
    }
    return {.texture = &trail_->texture(), .used = size};
}

}  // namespace pvj
