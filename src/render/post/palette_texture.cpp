#include "render/post/palette_texture.hpp"

#include "show/palette/ramp.hpp"

namespace pvj {
namespace {

/// palette.glsl has this number too.
constexpr int kPaletteTexels = 256;

/// Red, green, blue and alpha for each texel. Palettes fade into each other in Oklab.
std::vector<float> texelsOfPalettes(const std::vector<PaletteShare>& shares) {
    std::vector<Oklab> colors(kPaletteTexels);
    double total = 0;
    for (const PaletteShare& share : shares) {
        const Ramp ramp(share.colors);
        total += share.weight;
        for (std::size_t texel = 0; texel < colors.size(); ++texel) {
            const double grey = static_cast<double>(texel) / (kPaletteTexels - 1);
            colors[texel] = mix(colors[texel], ramp.at(toOklab({grey, grey, grey, 1}).lightness), share.weight / total);
        }
    }
    std::vector<float> texels;
    for (const Oklab& mixed : colors) {
        const Color color = toColor(mixed);
        for (const double channel : {color.r, color.g, color.b, color.a}) texels.push_back(static_cast<float>(channel));
    }
    return texels;
}

}  // namespace

std::optional<PaletteTexture::Use> PaletteTexture::useFor(const PlannedPalette& palette) {
    if (palette.shares.empty()) return std::nullopt;
    if (!texture_) texture_.emplace(Size{kPaletteTexels, 1}, GL_RGB10_A2);
    if (palette.shares != shares_) {
        shares_ = palette.shares;
        const std::vector<float> texels = texelsOfPalettes(shares_);
        darkest_ = {texels[0], texels[1], texels[2], 1};
        texture_->bind(0);
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, kPaletteTexels, 1, GL_RGBA, GL_FLOAT, texels.data());
    }
    Use use{.texture = &*texture_, .natural = palette.natural, .darkest = darkest_};
    for (const PaletteShare& share : shares_) use.weight += share.weight;
    return use;
}

}  // namespace pvj
