#pragma once

#include "render/program_cache.hpp"
#include "render/textures/plane_textures.hpp"

namespace pvj {

/// Lets the GPU turn a video frame into a picture: upright, sRGB, premultiplied, and with mipmaps.
class FrameConverter {
public:
    /// A converter that shrinks takes several samples for each pixel.
    enum class Scale { Same, Shrinks };

    FrameConverter(ProgramCache& programs, Scale scale);

    /// A texture that `convert` can fill.
    static gl::Texture makeTexture(Size size);
    /// `planes` is scratch space. `guess` serves a clip with no tags. The bound framebuffer and viewport stay.
    void convert(const VideoFrame& frame, LumaWeights guess, PlaneTextures& planes, const gl::Texture& picture) const;

private:
    void drawInto(const gl::Texture& picture, const CachedProgram& program) const;

    const CachedProgram& plain_;
    const CachedProgram& inLight_;
    gl::Framebuffer framebuffer_;
    gl::VertexArray noAttributes_;
    mutable ParallelCopier copier_;
};

}  // namespace pvj
