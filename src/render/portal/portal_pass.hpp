#pragma once

#include "render/portal/noise_table.hpp"
#include "render/portal/picture_focus.hpp"
#include "render/portal/picture_lights.hpp"
#include "render/portal/portal_programs.hpp"
#include "render/portal/portal_uniforms.hpp"
#include "render/portal/tile_planner.hpp"

namespace pvj {

/// Draws a plan's portals over its background. In each tile the farthest portal mixes with the background in its
/// shader, and those between blend in a 10-bit target.
class PortalPass {
public:
    /// Throws Failure.
    explicit PortalPass(ProgramCache& programs);

    /// With so many portals, `draw` and one more pass over the frame cost less than `drawFinished`.
    static bool isCrowd(const FramePlan& plan) { return plan.portals.size() >= 300; }

    /// All but the overlays, into the bottom left `pixels` of `scene`. `aspect` is that of the finished picture.
    void draw(const TexturedPlan& frame, const gl::RenderTarget& scene, Size pixels, double aspect);
    /// The overlays, over what the framebuffer holds. `level` is the master's, if that has been applied to it already.
    void drawOverlays(const TexturedPlan& frame, GLuint framebuffer, Size pixels, double level);
    /// The finished frame, at its master level, into a framebuffer of `scene`'s size. In each tile the nearest
    /// portal is drawn straight there, and only those behind it go into `scene`. Not for a crowd.
    void drawFinished(const TexturedPlan& frame, const gl::RenderTarget& scene, GLuint framebuffer);
    /// For a live show, before each frame. From then on a frame fills only a few pages of the noise table, and portals
    /// whose pages are still missing compute their noise.
    void workAhead();
    /// How many showed in at least one tile of the last draw.
    std::size_t portalsDrawn() const { return visible_.size(); }

private:
    /// A portal that may show.
    struct Candidate {
        std::size_t index = 0;  ///< In the plan's portals.
        PortalShape shape;
        bool isOpaque = false;
        std::optional<std::size_t> place{};  ///< Among the visible portals, from the first band that it shows in.
    };
    /// A portal that shows in at least one tile.
    struct Visible {
        PortalUniforms uniforms;
        PortalVariant needs;  ///< Its tiles fill in the content, and what is behind.
        Blend blend = Blend::Normal;
        std::array<PictureFocus::Choice, kMaxMixedPictures> pictures{};
        const PictureTexture* mask = nullptr;
    };
    /// Indices into the plan's portals, from `first` up to but not including `end`.
    struct PortalRange {
        std::size_t first = 0, end = 0;
    };

    /// Lists the candidates. Returns how many bands the frame is best drawn in.
    int beginFrame(const TexturedPlan& frame, PortalRange range, const Raster& raster);
    void planTiles(const TexturedPlan& frame, Size pixels, TileBand band, bool finished);
    void addVisible(const TexturedPlan& frame, const Candidate& candidate, Size pixels);
    /// Clears the tiles of the bound target that no portal will fill.
    void clearBareTiles(Size pixels, const Color& color) const;
    /// The nearest batches, or else the farthest of the others.
    void drawUnordered(bool nearest, double level);
    void drawIntoScene();
    void bindPictures(const Visible& portal);
    /// `level` is set for a batch that makes finished pixels.
    void drawBatch(const TileBatch& batch, PortalVariant::Behind behind, std::optional<double> level);
    /// Hands the batches to the GPU. Other passes change GL's state, so nothing is taken to be bound any more.
    void endBatches();

    gl::VertexArray noAttributes_;
    gl::VertexArray tileAttributes_;
    gl::Buffer rects_;
    NoiseTable noise_;
    PortalPrograms programs_;
    PictureFocus focus_;
    PictureLights lights_;

    bool isSoftware_;  ///< The processor does the shading.
    TilePlanner planner_;
    std::vector<Candidate> candidates_;  ///< Near to far.
    std::vector<Visible> visible_;       ///< A batch's `portal` is an index into this.
    const CachedProgram* boundProgram_ = nullptr;
    std::array<PictureFocus::Choice, kMaxMixedPictures> boundPictures_{};
};

}  // namespace pvj
