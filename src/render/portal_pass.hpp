#pragma once

#include "render/noise_table.hpp"
#include "render/picture_cache.hpp"
#include "render/tile_planner.hpp"

namespace pvj {

/// Sets GL's blending for a premultiplied source.
void useBlend(Blend blend);

/// Draws a plan's portals over its background.
class PortalPass {
public:
    /// Compiles every variant now, so that none is compiled in mid-show. Throws Failure.
    explicit PortalPass(const ShaderFiles& files);

    /// Into the bottom left `pixels` of `scene`. `aspect` is that of the finished picture.
    void draw(const FramePlan& plan, const PictureCache& pictures, const gl::Target& scene, Size pixels, double aspect);
    void workAhead();

private:
    struct Variant {
        Cover cover;
        bool mixed, exact;
        auto operator<=>(const Variant&) const = default;
    };

    void planTiles(const FramePlan& plan, const PictureCache& pictures, Size pixels, double aspect);
    void drawBatch(const TileBatch& batch, const Portal& portal, const PictureCache& pictures, Size pixels) const;

    gl::VertexArray noAttributes_;
    gl::VertexArray tileAttributes_;
    gl::Buffer rects_;
    NoiseTable noise_;
    std::map<Variant, gl::Program> programs_;
    TilePlanner planner_;
    std::vector<PortalShape> shapes_;
};

}  // namespace pvj
