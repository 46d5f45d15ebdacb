#pragma once

#include <array>
#include "render/post/palette_texture.hpp"
#include "render/program_cache.hpp"
#include "show/plan/frame_plan.hpp"

namespace pvj {

/// A drawn scene, before the master's level. It is premultiplied, with more than 8 bits a channel.
struct Canvas {
    const gl::Texture* texture = nullptr;
    Size used;  ///< The picture fills this much, from the bottom left. It is less while the render scale is lowered.
    // Whoever reads the canvas still has to apply these, which spares a pass over every pixel.
    const gl::Texture* bloom = nullptr;
    Grade grade{};
    Mirror mirror = Mirror::None;
    std::optional<PaletteTexture::Use> palette{};

    /// Binds the textures and sets the uniforms of canvas.glsl, as far as the program has them.
    void bindFor(const gl::Program& program) const;
};

/// A program that includes canvas.glsl, compiled with and without bloom and a palette.
class CanvasReader {
public:
    CanvasReader(ProgramCache& programs, const std::string& fragment, const std::string& defines = "");

    /// The one that does no more than that canvas needs.
    const CachedProgram& programFor(const Canvas& canvas) const {
        return *programs_.at((canvas.bloom != nullptr ? 1 : 0) + (canvas.palette ? 2 : 0));
    }

private:
    std::array<const CachedProgram*, 4> programs_{};
};

}  // namespace pvj
