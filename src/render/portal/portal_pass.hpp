#pragma once

#include "render/portal/noise_table.hpp"
#include "render/portal/tile_planner.hpp"
#include "render/textures/picture_texture.hpp"

namespace pvj {

/// Draws a plan's portals over its background.
class PortalPass {
public:
    /// Compiles every variant now, so that none is compiled in mid-show. Throws Failure.
    explicit PortalPass(ProgramCache& programs);

    /// Into the bottom left `pixels` of `scene`. `aspect` is that of the finished picture.
    void draw(const TexturedPlan& frame, const gl::RenderTarget& scene, Size pixels, double aspect);
    /// The finished frame, at its master level, into a framebuffer of `scene`'s size. In each tile the nearest
    /// portal is drawn straight there, and only those behind it go into `scene`.
    void drawFinished(const TexturedPlan& frame, const gl::RenderTarget& scene, GLuint framebuffer);
    /// For a live show, before each frame. From then on a frame fills only a few pages of the noise table, and portals
    /// whose pages are still missing compute their noise.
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

    static ProgramSpec specFor(const Variant& variant);
    void addVariants(TileContent content, ProgramCache& programs);
    Variant variantFor(const TileBatch& batch, const TexturedPlan& frame) const;
    void planTiles(const TexturedPlan& frame, Size pixels, double aspect, bool finished);
    /// The nearest batches, or else the farthest of the others.
    void drawUnordered(bool nearest, const TexturedPlan& frame, Size pixels) const;
    void drawIntoScene(const TexturedPlan& frame, Size pixels) const;
    void drawBatch(const TileBatch& batch, const TexturedPlan& frame, Size pixels) const;

    gl::VertexArray noAttributes_;
    gl::VertexArray tileAttributes_;
    gl::Buffer rects_;
    gl::Sampler magnifier_;  ///< Spares the choice of a mipmap where none is needed.
    NoiseTable noise_;
    std::map<Variant, const CachedProgram*> programs_;

    bool isSoftware_;  ///< The processor does the shading.
    TilePlanner planner_;
    std::vector<PortalShape> shapes_;
};

}  // namespace pvj
