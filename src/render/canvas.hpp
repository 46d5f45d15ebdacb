#pragma once

#include "render/program_cache.hpp"
#include "show/plan/frame_plan.hpp"

namespace pvj {

/// A drawn scene, before the master's level. It is premultiplied, with more than 8 bits a channel.
struct Canvas {
    const gl::Texture* texture = nullptr;
    Size used;  ///< The picture fills this much, from the bottom left. It is less while the render scale is lowered.
    // Whoever reads the canvas still has to apply these two, which spares a pass over every pixel.
    const gl::Texture* bloom = nullptr;
    Grade grade{};

    /// A program that includes canvas.glsl.
    static ProgramSpec readerSpec(std::string fragment, bool withBloom, const std::string& defines = "");
    /// Binds the textures and sets the uniforms of canvas.glsl, as far as the program has them.
    void bindFor(const gl::Program& program) const;
};

}  // namespace pvj
