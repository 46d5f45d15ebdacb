#pragma once

#include "gl/program.hpp"
#include "render/textures/picture_texture.hpp"

namespace pvj {

/// The effect drawn the plain way: one quad a portal, every formula for every pixel, and next to no code shared with
/// the real renderer's shaders. It is the yardstick for tests and for the benchmark. It shows only the newest picture
/// of a crossfade, has none of the master's effects on the whole frame, and its noise decays with time.
class ReferenceRenderer {
public:
    ReferenceRenderer();
    void draw(const TexturedPlan& frame, const gl::RenderTarget& target) const;

private:
    gl::VertexArray noAttributes_;
    /// The first has only the article's terms, so that the benchmark's baseline pays for no others.
    gl::Program article_, styled_;
};

}  // namespace pvj
