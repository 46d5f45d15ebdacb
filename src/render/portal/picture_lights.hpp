#pragma once

#include "render/program_cache.hpp"
#include "render/textures/picture_texture.hpp"

namespace pvj {

/// The colours for `glow_auto`: one texel for each mix of pictures in this frame. The GPU works them out and reads
/// them, so they follow a clip frame by frame and nothing waits.
class PictureLights {
public:
    explicit PictureLights(ProgramCache& programs);

    void beginFrame();
    /// The texel that will hold the light of this mix.
    int texelFor(const PortalTextures& textures);
    /// Fills the texels that are new since the last call. It changes the bound framebuffer, and needs a vertex array
    /// bound.
    void draw();
    const gl::Texture& texture() const { return target_.texture(); }

private:
    using Mix = std::array<std::pair<const PictureTexture*, double>, kMaxMixedPictures>;

    const CachedProgram& program_;
    gl::RenderTarget target_;
    std::map<Mix, int> texels_;
    int texelsDrawn_ = 0;
};

}  // namespace pvj
