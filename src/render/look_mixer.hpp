#pragma once

#include <span>

#include "base/fault_guard.hpp"
#include "render/shaders/shader_runner.hpp"

namespace pvj {

/// Mixes the finished pictures of a plan's parts, each over those before it, by a dissolve or a transition.
class LookMixer {
public:
    /// One look, with its bloom, grade and overlays worked in. All have the same size, and fill their textures.
    struct Part {
        Canvas canvas;
        const FramePlan* plan = nullptr;
    };

    explicit LookMixer(Log& log) : transitionGuard_("the transition between two looks", log) {}

    /// Like `mix` for two parts or more, but the last step makes the finished frame in a framebuffer of the parts'
    /// size.
    void finish(const TexturedPlan& frame, std::span<const Part> parts, GLuint framebuffer, ShaderRunner& runner);
    /// With `keepsAlpha` the parts' alpha counts. The result holds until the next call.
    Canvas mix(const TexturedPlan& frame, std::span<const Part> parts, bool keepsAlpha, ShaderRunner& runner);

private:
    using Target = std::unique_ptr<gl::RenderTarget>;

    /// Brings the last of `parts` in over `under`, which is the mix of the others.
    void addLast(const TexturedPlan& frame, std::span<const Part> parts, const Canvas& under, ShaderFinish finish,
                 ShaderRunner& runner);

    FaultGuard transitionGuard_;
    Target under_, over_;  ///< For a see-through picture, which a shader wants with straight alpha.
    std::array<Target, 2> mixed_;
};

}  // namespace pvj
