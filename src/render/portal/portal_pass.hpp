#pragma once

#include "render/portal/noise_table.hpp"
#include "render/portal/tile_planner.hpp"
#include "render/textures/picture_cache.hpp"

namespace pvj {

/// Sets GL's blending for a premultiplied source.
void useBlend(Blend blend);

/// Draws a plan's portals over its background.
class PortalPass {
public:
    /// Compiles every variant now, so that none is compiled in mid-show. Throws Failure.
    explicit PortalPass(const ShaderFiles& files);

    /// Into the bottom left `pixels` of `scene`. `aspect` is that of the finished picture.
    void draw(const FramePlan& plan, const PictureCache& pictures, const gl::RenderTarget& scene, Size pixels,
              double aspect);
    /// The finished frame, at its master level, into a framebuffer of `scene`'s size. In each tile the nearest
    /// portal is drawn straight there, and only those behind it go into `scene`.
    void drawFinished(const FramePlan& plan, const PictureCache& pictures, const gl::RenderTarget& scene,
                      GLuint framebuffer);
    void workAhead();

private:
    /// How a variant meets what lies behind it. The values are those of BEHIND in portal.frag.
    enum class Behind { Blended, Background, Scene };
    /// The values are those of PICTURES in portal.frag.
    enum class Pictures { Plain, Graded, Mixed };
    struct Variant {
        TileContent content;
        Pictures pictures;
        bool exact;
        Behind behind;
        auto operator<=>(const Variant&) const = default;  // NOLINT(modernize-use-nullptr): the compiler's own 0
    };

    void planTiles(const FramePlan& plan, const PictureCache& pictures, Size pixels, double aspect, bool finished);
    /// The nearest batches, or else the farthest of the others.
    void drawUnordered(bool nearest, const FramePlan& plan, const PictureCache& pictures, Size pixels) const;
    void drawIntoScene(const FramePlan& plan, const PictureCache& pictures, Size pixels) const;
    void drawBatch(const TileBatch& batch, const FramePlan& plan, const PictureCache& pictures, Size pixels) const;

    gl::VertexArray noAttributes_;
    gl::VertexArray tileAttributes_;
    gl::Buffer rects_;
    gl::Sampler magnifier_;  ///< Spares the choice of a mipmap where none is needed.
    NoiseTable noise_;
    std::map<Variant, gl::Program> programs_;

    int tileRows_;
    TilePlanner planner_;
    std::vector<PortalShape> shapes_;
};

}  // namespace pvj
