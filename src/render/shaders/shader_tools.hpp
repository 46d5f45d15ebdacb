#pragma once

#include "input/audio_levels.hpp"
#include "render/shaders/shader_program.hpp"

namespace pvj {

/// What any performer's shader needs in order to draw, once for each GL context.
class ShaderTools {
public:
    /// Throws Failure.
    ShaderTools();

    /// An effect that changes nothing. With a mix below 1 it is a dissolve.
    const ShaderProgram& copier() const { return *copier_; }
    /// One transparent pixel.
    const gl::Texture& nothing() const { return nothing_; }
    /// For an image input without a file: noise for a Shadertoy, and otherwise soft colours.
    const gl::Texture& standIn(ShaderDialect dialect) const;
    /// The wave or the spectrum, in one row, as that input wants it.
    const gl::Texture& soundFor(const ShaderInput& input, const Sound& sound);

    /// With the filter that the dialect expects. A Shadertoy's reads the mipmaps.
    void bind(unsigned unit, const gl::Texture& texture, ShaderDialect dialect) const;
    void drawQuad() const;
    /// After the last draw, since other passes use their textures' own filters.
    static void unbindSamplers();

private:
    struct SoundTexture {
        gl::Texture texture;
        std::optional<Sound> holds{};
    };

    std::shared_ptr<const ShaderProgram> copier_;
    gl::Texture nothing_, colors_, noise_;
    std::map<std::pair<InputType, int>, SoundTexture> sounds_;  ///< By their kind and width.
    gl::Sampler clamping_, repeating_;
    gl::VertexArray noAttributes_;
};

}  // namespace pvj
