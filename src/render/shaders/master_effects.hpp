#pragma once

#include "render/shaders/shader_runner.hpp"

namespace pvj {

/// Runs the master's chain of effects over a canvas.
///
/// An opaque canvas is a picture as shaders like it already, so usually nothing is converted. Its format has no room
/// for alpha, so what one effect makes transparent is black for the next.
class MasterEffects {
public:
    /// The chain runs at `size`. With `keepsAlpha` the canvas's alpha counts. The result holds until the next call.
    Canvas apply(const TexturedPlan& frame, const Canvas& canvas, Size size, bool keepsAlpha, ShaderRunner& runner);
    /// The same for an opaque canvas at its own size, but the last effect draws the finished frame, at the master's
    /// level. That spares a pass over every pixel.
    void finish(const TexturedPlan& frame, const Canvas& canvas, GLuint framebuffer, ShaderRunner& runner);
    /// Lets go of the memory, for a frame without effects.
    void rest() { links_ = {}; }

private:
    struct Chain {
        const TexturedPlan& frame;
        ShaderRunner& runner;
        Size size;
        GLenum format = GL_RGB10_A2;
        bool keepsAlpha = false;
    };
    /// Runs all but the last effect, and returns what that is to get.
    const gl::Texture& runUpToLast(const Chain& chain, const Canvas& canvas);
    /// The one of the two pictures that is not `input`.
    const gl::RenderTarget& targetAfter(const Chain& chain, const gl::Texture* input);
    static void runLink(const Chain& chain, const ShaderRun& effect, const gl::Texture& input, ShaderFinish finish);

    std::array<std::unique_ptr<gl::RenderTarget>, 2> links_;
};

}  // namespace pvj
