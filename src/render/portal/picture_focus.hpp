#pragma once

#include "render/program_cache.hpp"
#include "render/textures/picture_texture.hpp"

namespace pvj {

/// Makes a picture as sharp or as soft as its portal needs, at no cost for each pixel.
///
/// A little blur is a coarser mipmap. More would show that mipmap's texels as squares, so it comes from a soft copy,
/// which has mipmaps of its own, each under a Gaussian blur. The copy is made when first needed, and stays with its
/// picture. It takes at most a quarter as much memory again.
class PictureFocus {
public:
    /// How to sample one picture.
    struct Choice {
        const gl::Texture* texture = nullptr;
        float leastLevel = 0;     ///< The finest mipmap that may be used.
        bool isEnlarged = false;  ///< It needs no mipmaps.

        bool operator==(const Choice&) const = default;
    };

    explicit PictureFocus(ProgramCache& programs);

    /// `blur` is a standard deviation, and `pixel` the length of a pixel, both in the picture's texels. It may draw,
    /// which changes the bound framebuffer and needs blending off and a vertex array bound.
    Choice choose(const PictureTexture& picture, double blur, double pixel);
    void bind(unsigned unit, const Choice& choice);
    /// After the last draw, since other passes use their textures' own filters.
    static void unbindSamplers();

private:
    void soften(const PictureTexture& picture, int firstLevel);

    const CachedProgram& soften_;
    gl::Framebuffer framebuffer_;
    gl::Sampler magnifier_;
    std::map<float, gl::Sampler> blurrers_;  ///< By their least level, of which there are about a hundred.
};

}  // namespace pvj
